#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "mapbake/edit/editor.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/script/document.hpp"

namespace mapbake {
namespace {

using script::Document;
using script::Node;

/// Whole numbers, unless the games would take those for fractions.
std::array<std::string, 3> spell_channels(Rgb color) {
    const bool is_tiny = std::max({color.r, color.g, color.b}) == 1;
    const auto spell = [&](int value) { return is_tiny && value == 1 ? "0.004" : std::to_string(value); };
    return {spell(color.r), spell(color.g), spell(color.b)};
}

std::string spell_color(Rgb color) {
    const auto [r, g, b] = spell_channels(color);
    return fmt::format("{{ {} {} {} }}", r, g, b);
}

/// A script, and the changes to it.
class Script {
public:
    Script(const std::string& from, const std::string& to, Storage& storage)
        : change{from, to, from.empty() ? "" : storage.read(from)},
          document_(from, change.old_text, unheeded_),
          line_end_(line_end_of(change.old_text)) {}

    [[nodiscard]] const Node& node_at(std::size_t offset) const {
        const Node& root = document_.root();
        if (offset == Fact::whole_file) return root;
        const std::span nodes(&root + 1, root.descendants);
        const auto found = std::ranges::lower_bound(nodes, offset, {}, &Node::offset);
        if (found == nodes.end()) throw InputError({change.from}, "this file changed while it was being edited");
        return *found;
    }

    void set_value(const Node& item, const std::string& value) {
        change.splices.push_back({item.value_begin, item.value_end, item.is_quoted ? '"' + value + '"' : value});
    }

    void set_color(const Node& item, Rgb color) {
        std::vector<const Node*> numbers;
        for (const Node& part : item) {
            if (part.is_bare() && part.value != ",") numbers.push_back(&part);
        }
        if (numbers.size() < 3) return change.splices.push_back({item.value_begin, item.value_end, spell_color(color)});
        if (!item.value.empty() && !equals_ignoring_case(item.value, "rgb"))
            change.splices.push_back({item.value_begin, item.value_begin + item.value.size(), "rgb"});
        const auto channels = spell_channels(color);
        for (std::size_t i = 0; i < channels.size(); ++i)
            set_value(*numbers[i], channels.at(i) + (numbers[i]->value.ends_with(',') ? "," : ""));
    }

    /// Adds `items` to `block`, before its item `next` or else at its end, on lines of their own where the script's
    /// are.
    void insert(const Node& block, const Node* next, const std::vector<std::string>& items) {
        const std::string_view text = change.old_text;
        if (next == nullptr && &block == &document_.root())
            return add(text.size(), missing_line_end(text) + join(items, line_end_) + line_end_);
        const std::size_t at = next != nullptr ? next->offset : block.value_end - 1;
        const auto indent = indent_before(at);
        if (!indent) return add(at, (at > 0 && text[at - 1] != ' ' ? " " : "") + join(items, " ") + ' ');
        std::string inner(*indent);
        if (next == nullptr) {
            const auto of_first = block.descendants > 0 ? indent_before((*block.begin()).offset) : std::nullopt;
            inner = of_first ? std::string(*of_first) : inner + '\t';
        }
        add(at - indent->size(), inner + join(items, line_end_ + inner) + line_end_);
    }

    void add(std::size_t offset, std::string text) { change.splices.push_back({offset, offset, std::move(text)}); }

    FileChange change;

private:
    /// The blanks before `offset`, if its line has nothing else there.
    [[nodiscard]] std::optional<std::string_view> indent_before(std::size_t offset) const {
        const std::string_view before = without_byte_order_mark(std::string_view(change.old_text).substr(0, offset));
        const std::size_t last = before.find_last_not_of(" \t");
        if (last != std::string_view::npos && before[last] != '\n' && before[last] != '\r') return std::nullopt;
        return before.substr(last + 1);
    }

    Diagnostics unheeded_;
    Document document_;
    std::string line_end_;
};

class ScriptEditor {
public:
    ScriptEditor(const Reading& reading, const Wishes& wishes, Storage& storage)
        : reading_(reading), ledger_(reading.ledger), wishes_(wishes), storage_(storage) {}

    std::vector<FileChange> run() {
        std::set<std::pair<std::string_view, std::size_t>> homes;
        for (const auto& [province, tag] : wishes_.owners) {
            const Fact* home = ledger_.deciding(ledger_.of_province(province), fields::home);
            if (home == nullptr || homes.emplace(home->file, home->offset).second) set_owner(province, tag, home);
        }
        for (const auto& country : reading_.world.countries) {
            for (const Fact& fact : ledger_.of_country(country.first)) {
                if (fact.field == fields::home && fact.offset == Fact::whole_file) ++users_[fact.file];
            }
        }
        for (const auto& [tag, color] : wishes_.colors) set_color(tag, color);
        if (wishes_.new_mod) describe_mod(*wishes_.new_mod);
        std::vector<FileChange> changes;
        changes.reserve(scripts_.size());
        for (auto& script : scripts_) changes.push_back(std::move(script.second.change));
        return changes;
    }

private:
    Script& open(std::string_view file) {
        const std::string to = destination_of(reading_, wishes_, std::string(file));
        return scripts_.try_emplace(to, std::string(file), to, storage_).first->second;
    }

    /// A new file at `path` within the layers, which starts as a copy of `model` if there is one.
    Script& create(std::string_view path, std::string_view model = "") {
        const auto names = components_of(path);
        const std::string to = destination_of(reading_, wishes_, join(names, "/"));
        if (names.empty() || names.front() == ".." || (!wishes_.new_mod && storage_.exists(to)))
            throw InputError({to}, "this edit needs a new file, which cannot be made here");
        return scripts_.try_emplace(to, std::string(model), to, storage_).first->second;
    }

    void set_owner(ProvinceIndex province, const std::string& tag, const Fact* home) {
        const OwnerSyntax syntax = reading_.rules.owners.value_or(OwnerSyntax());
        const std::string value = tag.empty() ? std::string(syntax.nobody) : tag;
        const auto facts = ledger_.of_province(province);
        const Fact* owner = ledger_.deciding(facts, owner_attribute);
        const Fact* controller = ledger_.deciding(facts, controller_attribute);
        std::vector<std::string> added;
        const auto state = [&](std::string_view key, const Fact* fact) {
            if (fact == nullptr || fact->since < wishes_.since)
                return added.push_back(fmt::format("{} = {}", key, value));
            Script& script = open(fact->file);
            script.set_value(script.node_at(fact->offset), value);
        };
        state(owner_attribute, owner);
        // Control goes with the land, unless a third country occupies it.
        const std::string& old_owner = reading_.world.owners()[province];
        const bool is_stated = controller != nullptr && (owner == nullptr || !controller->is_at(*owner));
        if (is_stated ? controller->value == old_owner : syntax.needs_controller && old_owner.empty())
            state(controller_attribute, controller);
        if (!added.empty()) add_history(province, home, std::move(added));
    }

    void add_history(ProvinceIndex index, const Fact* home, std::vector<std::string> items) {
        const Province& province = reading_.world.provinces[index];
        const std::string_view folder = reading_.rules.owners.value_or(OwnerSyntax()).new_file_folder;
        if (home == nullptr && folder.empty()) {
            throw InputError({}, fmt::format("province {} is in no {}, so it can have no owner", province.key,
                                             reading_.rules.grouping));
        }
        std::string name = province.name.substr(0, 60);
        std::erase_if(name,
                      [](char c) { return c != ' ' && !is_digit(c) && (to_lower(c) < 'a' || to_lower(c) > 'z'); });
        Script& script =
            home != nullptr ? open(home->file) : create(fmt::format("{}/{} - {}.txt", folder, province.key, name));
        const Node& block = script.node_at(home != nullptr ? home->offset : Fact::whole_file);
        const auto wrap = [&](std::string_view key) { items = {fmt::format("{} = {{ {} }}", key, join(items, " "))}; };
        if (wishes_.since) wrap(to_string(*wishes_.since));
        if (home != nullptr && !home->value.empty()) wrap(home->value);
        // The games read a history from the top, so it stays in the order of its dates.
        const Node* next = nullptr;
        for (const Node& item : block) {
            if (next == nullptr && item.is_block && parse_date(item.key) > wishes_.since) next = &item;
        }
        script.insert(block, next, items);
    }

    void set_color(const std::string& tag, Rgb color) {
        const auto facts = ledger_.of_country(tag);
        const Fact* definition = ledger_.deciding(facts, fields::definition);
        const Fact* stated = ledger_.deciding(facts, fields::color);
        const Fact* place = stated != nullptr ? stated : ledger_.deciding(facts, fields::home);
        if (definition == nullptr)
            throw InputError({}, fmt::format("no file defines the country {}, so it can have no colour", tag));
        Script& script = script_of_country(tag, *definition, place);
        const Node& node = script.node_at(place != nullptr ? place->offset : Fact::whole_file);
        if (stated != nullptr) return script.set_color(node, color);
        script.insert(node, nullptr, {"color = " + spell_color(color)});
    }

    /// A country whose file is missing, or is another country's too, gets one of its own.
    Script& script_of_country(const std::string& tag, const Fact& definition, const Fact* place) {
        if (place == nullptr) return create(definition.value);
        if (users_[place->file] < 2) return open(place->file);
        Script& index = open(definition.file);
        const Node& item = index.node_at(definition.offset);
        const std::string_view stated =
            std::string_view(index.change.old_text).substr(item.value_begin, item.value_end - item.value_begin);
        index.add(item.value_begin + stated.find_last_of("/\\\"", stated.size() - 2) + 1, tag + '/');
        std::string path(path_in_layer(reading_.layers, place->file));
        return create(path.insert(path.rfind('/') + 1, tag + '/'), place->file);
    }

    void describe_mod(const Path& folder) {
        std::string name = platform::real_path(folder).filename().string();
        std::ranges::replace_if(
            name, [](unsigned char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '_');
        if (!reading_.rules.has_json_descriptor)
            return create("descriptor.mod").add(0, fmt::format("name = \"{}\"\nversion = \"1\"\n", name));
        JsonWriter json(1);
        json.begin_object().key("name").string(name).key("id").string(name).key("version").string("1");
        json.key("supported_game_version").string("").key("short_description").string("");
        json.key("tags").raw("[]").key("relationships").raw("[]").key("game_custom_data").raw("{}");
        create(".metadata/metadata.json").add(0, json.end_object().take());
    }

    const Reading& reading_;
    const Ledger& ledger_;
    const Wishes& wishes_;
    Storage& storage_;
    /// By the path to be written.
    std::map<std::string, Script> scripts_;
    /// How many countries have each file as their own.
    std::map<std::string_view, int> users_;
};

}  // namespace

std::vector<FileChange> edit_scripts(const Reading& reading, const Wishes& wishes, Storage& storage) {
    return ScriptEditor(reading, wishes, storage).run();
}

}  // namespace mapbake
