#include "mapbake/edit/edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "mapbake/edit/editor.hpp"
#include "mapbake/edit/links.hpp"
#include "mapbake/io/encoding.hpp"
#include "mapbake/world/province_finder.hpp"

namespace mapbake {
namespace {

/// Turns a request into wishes, and refuses what the sources cannot hold.
class Planner {
public:
    explicit Planner(const Reading& reading) : reading_(reading), world_(reading.world) {
        for (const auto& country : world_.countries) {
            const auto facts = reading.ledger.of_country(country.first);
            if (!facts.empty() || reading.plain) tags_.emplace(fold_case(country.first), country.first);
            has_list_ = has_list_ || std::ranges::count(facts, fields::definition, &Fact::field) > 0;
        }
    }

    void wish_owners(const EditRequest& request) {
        if (request.owners.empty()) return;
        if (!reading_.plain && !reading_.rules.owners) {
            throw InputError({}, fmt::format("the owners of {} cannot be edited, only its colours; 'mapbake explain' "
                                             "shows the lines that decide an owner",
                                             world_.game));
        }
        const ProvinceFinder finder(world_);
        for (const auto& [name, typed] : request.owners) {
            const auto province = finder.find(name);
            if (!province) throw InputError({}, finder.complaint(name));
            if (const Kind kind = world_.provinces[*province].kind; is_water(kind))
                throw InputError({}, fmt::format("province {} is {}, and can have no owner", name, name_of(kind)));
            const std::string tag = owner_for(typed);
            if (wishes.owners.try_emplace(*province, tag).first->second != tag)
                throw UsageError(fmt::format("province {} is given two owners", name));
        }
        add_provinces_of_same_homes();
        std::erase_if(wishes.owners, [&](const auto& wish) { return world_.owners()[wish.first] == wish.second; });
    }

    void wish_colors(const EditRequest& request) {
        for (const auto& [typed, color] : request.colors) {
            if (wishes.colors.try_emplace(tag_for(typed), color).first->second != color)
                throw UsageError(fmt::format("{} is given two colours", typed));
        }
        std::erase_if(wishes.colors, [&](const auto& wish) { return color_in(world_, wish.first) == wish.second; });
    }

    /// Throws unless `after` is the world with the wishes granted.
    void verify(const World& after) const {
        const auto refuse = [](const std::string& what) {
            throw InputError({}, fmt::format("the changed files would not give {}, so nothing is written; "
                                             "'mapbake check' may show a fault in them, such as an open brace",
                                             what));
        };
        if (after.provinces.size() != world_.provinces.size()) refuse("the same provinces");
        for (ProvinceIndex index = 0; index < world_.provinces.size(); ++index) {
            const auto wish = wishes.owners.find(index);
            const std::string& owner = wish != wishes.owners.end() ? wish->second : world_.owners()[index];
            if (after.owners()[index] != owner)
                refuse(fmt::format("province {} the owner '{}'", world_.provinces[index].key, owner));
        }
        for (const auto& country : after.countries) {
            const auto wish = wishes.colors.find(country.first);
            if (country.second.color != (wish != wishes.colors.end() ? wish->second : color_in(world_, country.first)))
                refuse(country.first + " the right colour");
        }
    }

    Wishes wishes;
    std::vector<std::string> notes;

private:
    static std::optional<Rgb> color_in(const World& world, const std::string& tag) {
        const auto country = world.countries.find(tag);
        return country != world.countries.end() ? country->second.color : std::nullopt;
    }

    [[nodiscard]] std::string tag_for(const std::string& typed) const {
        const auto found = tags_.find(fold_case(typed));
        if (found == tags_.end()) throw InputError({}, fmt::format("there is no country '{}'", typed));
        return world_.countries.contains(typed) ? typed : found->second;
    }

    std::string owner_for(const std::string& typed) {
        if (typed.empty() || typed == "-" || typed == "---") {
            if (reading_.rules.owners && reading_.rules.owners->nobody.empty())
                throw InputError({}, fmt::format("{} has no way to take an owner away", world_.game));
            return {};
        }
        // Without a list of countries, any owner is one.
        if (reading_.plain && !has_list_) tags_.emplace(fold_case(typed), typed);
        return tag_for(typed);
    }

    /// Where one block states the owner of several provinces, they change hands together.
    void add_provinces_of_same_homes() {
        std::map<std::pair<std::string_view, std::size_t>, std::vector<ProvinceIndex>> homes;
        const auto home_of = [&](ProvinceIndex index) {
            return reading_.ledger.deciding(reading_.ledger.of_province(index), fields::home);
        };
        for (const auto& wish : wishes.owners) {
            if (const Fact* home = home_of(wish.first)) homes.try_emplace({home->file, home->offset});
        }
        for (ProvinceIndex index = 0; index < world_.provinces.size(); ++index) {
            const Fact* home = home_of(index);
            const auto wished = home != nullptr ? homes.find({home->file, home->offset}) : homes.end();
            if (wished != homes.end()) wished->second.push_back(index);
        }
        const std::string_view grouping = reading_.rules.grouping;
        for (const auto& home : homes) {
            const auto& members = home.second;
            const auto asked = std::ranges::find_if(members, [&](auto index) { return wishes.owners.contains(index); });
            if (members.size() == 1) continue;
            const std::string& key = world_.provinces[*asked].key;
            const std::string tag = wishes.owners[*asked];
            for (const ProvinceIndex index : members) {
                if (wishes.owners.try_emplace(index, tag).first->second == tag) continue;
                throw InputError({std::string(home.first.first)},
                                 fmt::format("provinces {} and {} are in one {}, which can have only one owner", key,
                                             world_.provinces[index].key, grouping));
            }
            notes.push_back(
                fmt::format("all {} provinces in the {} of province {} go to {}", members.size(), grouping, key, tag));
        }
    }

    const Reading& reading_;
    const World& world_;
    /// By their folded spelling.
    std::unordered_map<std::string, std::string> tags_;
    bool has_list_ = false;
};

/// The world that the sources will give once the plan is carried out.
World world_after(const EditPlan& plan, std::vector<Path> sources, const ReadOptions& options, const Reading& reading,
                  const Wishes& wishes, const Storage& before) {
    Storage after(Storage::Record::nothing);
    for (const FileChange& change : plan.changes) {
        after.put(change.to, change.new_bytes());
        for (const std::string& name : names_leading_to(change.replaced, before)) after.put(name, change.new_bytes());
    }
    if (wishes.new_mod && reading.plain) sources.clear();
    if (wishes.new_mod) sources.push_back(*wishes.new_mod);
    Diagnostics unheeded;
    return read_world(sources, options, unheeded, after);
}

}  // namespace

std::string destination_of(const Reading& reading, const Wishes& wishes, const std::string& file) {
    const auto& layers = reading.layers;
    if (wishes.new_mod) return fmt::format("{}/{}", wishes.new_mod->string(), path_in_layer(layers, file));
    const Layer* holder = layer_holding(layers, file);
    if (layers.empty() || (holder != nullptr && holder->source == layers.back().source)) return file;
    const auto top = std::ranges::find_if(layers.rbegin(), layers.rend(), &Layer::is_main);
    return fmt::format("{}/{}", top->root, path_in_layer(layers, file));
}

EditPlan plan_edit(const std::vector<Path>& sources, ReadOptions options, const EditRequest& request,
                   Diagnostics& diagnostics, Storage& storage) {
    Diagnostics found;
    const Reading reading = read_with_ledger(sources, options, found, storage, [](std::string_view field) {
        return field == fields::home || is_country_attribute(field);
    });
    for (const auto& [code, where, message] : found.warnings()) {
        // The edit starts a history.
        if (code != "no-history" || request.owners.empty()) diagnostics.warn(code, where, message);
    }
    Planner planner(reading);
    planner.wish_owners(request);
    planner.wish_colors(request);
    Wishes& wishes = planner.wishes;
    wishes.encoding = options.encoding;
    if (request.new_mod) wishes.new_mod = (*request.new_mod / "").parent_path();
    if (options.date) wishes.since = Date{options.date->year, options.date->month, options.date->day};

    EditPlan plan{(reading.plain ? edit_tables : edit_scripts)(reading, wishes, storage), planner.notes};
    for (FileChange& change : plan.changes) change.tidy();
    std::erase_if(plan.changes,
                  [](const FileChange& change) { return change.splices.empty() && change.from == change.to; });
    for (FileChange& change : plan.changes) {
        if (!wishes.new_mod) change.replaced = file_to_replace(reading, change.to, storage);
    }
    options.game = reading.world.game;
    planner.verify(world_after(plan, sources, options, reading, wishes, storage));
    return plan;
}

FolderRules new_mod_rules(bool is_forced) {
    return {.author = "edit", .record = ".mapbake-unfinished", .must_be_new = true, .is_forced = is_forced};
}

void write_new_mod(OutputFolder& mod, const EditPlan& plan) {
    for (const FileChange& change : plan.changes)
        mod.write(Path(change.to).lexically_relative(mod.path()).generic_string(), change.new_bytes());
}

void write_in_place(OutputSet& outputs, const EditPlan& plan) {
    for (const FileChange& change : plan.changes) {
        outputs.update(change.replaced, change.from == change.to ? std::optional(change.old_bytes()) : std::nullopt,
                       change.new_bytes());
    }
}

}  // namespace mapbake
