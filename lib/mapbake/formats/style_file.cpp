#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/formats/style_file.hpp"

namespace mapbake {
namespace {

/// Lets `Country-Line` and `colour` mean what they say.
std::string setting_name(std::string_view key) {
    std::string name = to_lower(key);
    std::ranges::replace(name, '-', '_');
    if (const auto at = name.find("colour"); at != std::string::npos) name.erase(at + 4, 1);
    return name;
}

class StyleReader {
public:
    StyleReader(std::string file, Storage& storage) : file_(std::move(file)), storage_(storage) {
        add("fill", {{"sea", color(style_.fill.sea)},
                     {"lake", color(style_.fill.lake)},
                     {"wasteland", color(style_.fill.wasteland)},
                     {"unowned", color(style_.fill.unowned)},
                     {"undefined", color(style_.fill.undefined)},
                     {"transparent_sea", flag(style_.fill.transparent_sea)}});
        Gradient& gradient = style_.gradient;
        add("gradient", {{"enabled", flag(gradient.enabled)},
                         {"start", number(gradient.start, Style::widest_glow)},
                         {"width", number(gradient.width, Style::widest_glow)},
                         {"border_color", color(gradient.border_color)},
                         {"border_strength", number(gradient.border_strength, 1)},
                         {"inner_color", color(gradient.inner_color)},
                         {"inner_strength", number(gradient.inner_strength, 1)}});
        Shallows& shallows = style_.shallows;
        add("shallows", {{"enabled", flag(shallows.enabled)},
                         {"color", color(shallows.color)},
                         {"width", number(shallows.width, Style::widest_glow)},
                         {"strength", number(shallows.strength, 1)}});
        add_line("province_line", style_.province_line);
        add_line("sea_line", style_.sea_line);
        add_line("country_line", style_.country_line);
        add_line("coast_line", style_.coast_line);
        add_line("lake_line", style_.lake_line);
        add_ground();
        add_words();
    }

    Style read() {
        const toml::table root = parse();
        for (const auto& [key, value] : root) {
            if (setting_name(key) == "base") style_ = read_base(value);
        }
        for (const auto& [key, value] : root) {
            if (setting_name(key) == "base") continue;
            const Section& section = find(sections_, key, "section");
            if (!value.is_table())
                fail(value, fmt::format("'{0}' must be a section: write [{0}] above its settings", key.str()));
            // To set anything of the relief is to ask for it.
            if (setting_name(key) == "relief") style_.relief.enabled = true;
            for (const auto& [name, setting] : *value.as_table()) find(section, name, "setting")(setting);
        }
        if (style_.fill.transparent_sea) make_sea_transparent(style_);
        return style_;
    }

private:
    using Setter = std::function<void(const toml::node&)>;
    using Section = std::map<std::string, Setter>;

    [[nodiscard]] Location locate(const toml::source_region& source) const {
        return {file_, static_cast<int>(source.begin.line), static_cast<int>(source.begin.column)};
    }

    [[noreturn]] void fail(const toml::node& node, const std::string& cause) const {
        throw InputError(locate(node.source()), cause);
    }

    [[nodiscard]] toml::table parse() const {
        const std::string text = storage_.read(file_);
        // The parser limits the depth of brackets but not of dotted keys, which would overflow the stack.
        constexpr int most_dots = 10'000;
        if (const auto dots = std::ranges::count(text, '.'); dots > most_dots)
            throw InputError({file_}, fmt::format("the style has {} dots; the limit is {}", dots, most_dots));
        try {
            return toml::parse(text);
        } catch (const toml::parse_error& error) {
            throw InputError(locate(error.source()), fmt::format("this is not valid TOML: {}", error.description()));
        }
    }

    template <class T>
    [[nodiscard]] const T& find(const std::map<std::string, T>& known, const toml::key& key,
                                std::string_view what) const {
        const auto found = known.find(setting_name(key));
        if (found != known.end()) return found->second;
        std::vector<std::string> names;
        names.reserve(known.size());
        for (const auto& entry : known) names.push_back(entry.first);
        throw InputError(locate(key.source()),
                         fmt::format("unknown {0} '{1}'; the {0}s here are {2}", what, key.str(), join(names, ", ")));
    }

    [[nodiscard]] Style read_base(const toml::node& node) const {
        const auto base = built_in_style(node.value_or(std::string_view()));
        if (!base) fail(node, fmt::format("the base must be one of {}", join(built_in_styles(), ", ")));
        return *base;
    }

    void add(const std::string& name, Section section) { sections_.emplace(name, std::move(section)); }

    void add_line(const std::string& name, Line& line) {
        add(name, {{"enabled", flag(line.enabled)},
                   {"color", color(line.color)},
                   {"width", number(line.width, Style::widest_line)},
                   {"smoothness", number(line.smoothness, Style::smoothest_line)},
                   {"opacity", number(line.opacity, 1)}});
    }

    void add_ground() {
        add("stripes", {{"enabled", flag(style_.stripes.enabled)},
                        {"spacing", number(style_.stripes.spacing, Style::widest_glow, 1)},
                        {"share", number(style_.stripes.share, 1)}});
        add("wasteland",
            {{"enabled", flag(style_.wasteland.enabled)}, {"strength", number(style_.wasteland.strength, 1)}});
        for (const auto& [name, texture] : {std::pair("terrain", &style_.terrain), {"water", &style_.water}}) {
            add(name, {{"enabled", flag(texture->enabled)},
                       {"image", file(texture->image)},
                       {"strength", number(texture->strength, 1)},
                       {"repeat", number(texture->repeat, limits::image_side)}});
        }
        add("relief", {{"enabled", flag(style_.relief.enabled)},
                       {"image", file(style_.relief.image)},
                       {"strength", number(style_.relief.strength, 1)}});
        Rivers& rivers = style_.rivers;
        add("rivers", {{"enabled", flag(rivers.enabled)},
                       {"color", color(rivers.color)},
                       {"opacity", number(rivers.opacity, 1)},
                       {"width", number(rivers.width, Style::widest_line)},
                       {"widest", number(rivers.widest, Style::widest_line)}});
    }

    void add_words() {
        for (const auto& [name, lettering] :
             {std::pair("names", &style_.names), {"province_names", &style_.province_names}}) {
            add(name, {{"enabled", flag(lettering->enabled)},
                       {"color", color(lettering->color)},
                       {"color_on_dark", color(lettering->color_on_dark)},
                       {"opacity", number(lettering->opacity, 1)},
                       {"least_size", number(lettering->least_size, 200, 1)}});
        }
        sections_["names"]["font"] = [this](const toml::node& node) {
            if (!node.is_array()) return file(style_.fonts.emplace_back())(node);
            for (const toml::node& each : *node.as_array()) file(style_.fonts.emplace_back())(each);
        };
        add("legend", {{"enabled", flag(style_.legend.enabled)},
                       {"color", color(style_.legend.color)},
                       {"background", color(style_.legend.background)}});
        add("highlight", {{"color", color(style_.highlight.color)}, {"others", color(style_.highlight.others)}});
    }

    /// A path starts from the style's own folder.
    Setter file(Path& target) {
        return [this, &target](const toml::node& node) {
            std::string name = node.value_or(std::string());
            std::ranges::replace(name, '\\', '/');
            if (name.empty()) fail(node, "this must be a file's path, in quotes");
            target = Path(file_).parent_path() / name;
            if (storage_.type_of(target) != FileType::file)
                fail(node, fmt::format("there is no file {}", target.string()));
            storage_.protect(target);
        };
    }

    Setter flag(bool& target) {
        return [this, &target](const toml::node& node) {
            if (!node.is_boolean()) fail(node, "this must be true or false, without quotes");
            target = node.value_or(false);
        };
    }

    Setter number(double& target, double most, double least = 0) {
        return [this, &target, most, least](const toml::node& node) {
            target = node.is_number() ? node.value_or(-1.0) : -1;
            if (!(target >= least && target <= most))
                fail(node, fmt::format("this must be a number from {} to {}", least, most));
        };
    }

    Setter color(Rgb& target) {
        return [this, &target](const toml::node& node) {
            std::string text = node.value_or(std::string());
            if (const toml::array* channels = node.as_array()) {
                for (const toml::node& channel : *channels)
                    text += fmt::format("{} ", channel.is_integer() ? channel.value_or(0) : 256);
            }
            const auto parsed = text.find('-') == std::string::npos ? parse_color(text) : std::nullopt;
            if (!parsed) fail(node, R"(this must be a colour, such as "#336699" or [51, 102, 153])");
            target = *parsed;
        };
    }

    std::string file_;
    Storage& storage_;
    Style style_;
    std::map<std::string, Section> sections_;
};

}  // namespace

Style load_style(const std::string& name_or_path, Storage& storage) {
    if (const auto style = built_in_style(name_or_path)) return *style;
    if (!storage.exists(name_or_path)) {
        throw InputError({name_or_path}, fmt::format("there is no such style file, and the built-in styles are {}",
                                                     join(built_in_styles(), ", ")));
    }
    return StyleReader(name_or_path, storage).read();
}

}  // namespace mapbake
