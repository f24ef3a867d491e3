#include "mapbake/raster/style.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/file.hpp"

namespace mapbake {
namespace {

Style political() {
    return {};
}

Style outline() {
    Style style;
    style.fill = {.sea = Rgb::hex(0xffffff),
                  .lake = Rgb::hex(0xffffff),
                  .wasteland = Rgb::hex(0xe4e4e4),
                  .unowned = Rgb::hex(0xf6f6f6)};
    style.gradient = {.width = 5,
                      .border_color = Rgb::hex(0xffffff),
                      .border_strength = 0.35,
                      .inner_color = Rgb::hex(0xffffff),
                      .inner_strength = 1};
    style.shallows.enabled = false;
    style.province_line = {.color = Rgb::hex(0x000000), .width = 0.7, .opacity = 0.35};
    style.country_line = {.color = Rgb::hex(0x000000), .width = 1.4};
    style.coast_line = {.color = Rgb::hex(0x000000), .width = 0.9};
    style.lake_line = {.color = Rgb::hex(0x000000), .width = 0.7};
    return style;
}

Style flat() {
    Style style;
    style.gradient.enabled = false;
    style.shallows.enabled = false;
    for (Line* line : {&style.province_line, &style.sea_line, &style.country_line, &style.coast_line, &style.lake_line})
        line->enabled = false;
    return style;
}

constexpr std::array<std::pair<std::string_view, Style (*)()>, 3> built_ins{
    {{"political", political}, {"outline", outline}, {"flat", flat}}};

std::optional<Style> find_built_in(std::string_view name) {
    for (const auto& [built_in, make] : built_ins) {
        if (equals_ignoring_case(name, built_in)) return make();
    }
    return std::nullopt;
}

/// Lets `Country-Line` and `colour` mean what they say.
std::string setting_name(std::string_view key) {
    std::string name = to_lower(key);
    std::ranges::replace(name, '-', '_');
    if (const auto at = name.find("colour"); at != std::string::npos) name.erase(at + 4, 1);
    return name;
}

class StyleReader {
public:
    explicit StyleReader(std::string file) : file_(std::move(file)) {
        add("fill", {{"sea", color(style_.fill.sea)},
                     {"lake", color(style_.fill.lake)},
                     {"wasteland", color(style_.fill.wasteland)},
                     {"unowned", color(style_.fill.unowned)},
                     {"undefined", color(style_.fill.undefined)}});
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
            for (const auto& [name, setting] : *value.as_table()) find(section, name, "setting")(setting);
        }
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
        const std::string text = read_file(file_);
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
        const auto base = find_built_in(node.value_or(std::string_view()));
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

    Setter flag(bool& target) {
        return [this, &target](const toml::node& node) {
            if (!node.is_boolean()) fail(node, "this must be true or false, without quotes");
            target = node.value_or(false);
        };
    }

    Setter number(double& target, double most) {
        return [this, &target, most](const toml::node& node) {
            target = node.is_number() ? node.value_or(-1.0) : -1;
            if (!(target >= 0 && target <= most)) fail(node, fmt::format("this must be a number from 0 to {}", most));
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
    Style style_;
    std::map<std::string, Section> sections_;
};

}  // namespace

Rgb Fills::of(Kind kind) const {
    return std::array{unowned, sea, lake, wasteland}.at(static_cast<std::size_t>(kind));
}

Style load_style(const std::string& name_or_path) {
    if (const auto style = find_built_in(name_or_path)) return *style;
    if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
        throw InputError({name_or_path}, fmt::format("there is no such style file, and the built-in styles are {}",
                                                     join(built_in_styles(), ", ")));
    }
    return StyleReader(name_or_path).read();
}

std::vector<std::string> built_in_styles() {
    std::vector<std::string> names;
    names.reserve(built_ins.size());
    for (const auto& entry : built_ins) names.emplace_back(entry.first);
    return names;
}

}  // namespace mapbake
