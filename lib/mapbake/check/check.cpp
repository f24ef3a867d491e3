#include "mapbake/check/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "mapbake/check/map_checks.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/textures/source_images.hpp"

namespace mapbake {
namespace {

constexpr auto codes = std::to_array<std::string_view>({"ambiguous-color",
                                                        "ambiguous-date",
                                                        "bad-color",
                                                        "bad-date",
                                                        "bad-definition",
                                                        "bad-descriptor",
                                                        "bad-image",
                                                        "bad-range",
                                                        "bad-state",
                                                        "detached-province",
                                                        "detached-region",
                                                        "drawn-picture",
                                                        "duplicate-color",
                                                        "duplicate-country",
                                                        "duplicate-history",
                                                        "duplicate-province",
                                                        "duplicate-state",
                                                        "four-way-corner",
                                                        "id-gap",
                                                        "impossible-date",
                                                        "large-province",
                                                        "line-ends",
                                                        "max-provinces",
                                                        "misplaced-point",
                                                        "missing-file",
                                                        "missing-key",
                                                        "missing-target",
                                                        "missing-value",
                                                        "near-heading",
                                                        "no-color",
                                                        "no-history",
                                                        "no-language",
                                                        "over-limit",
                                                        "overlord-loop",
                                                        "path-case",
                                                        "renumbered-ids",
                                                        "repeated-key",
                                                        "several-groups",
                                                        "several-values",
                                                        "surplus-brace",
                                                        "tiny-province",
                                                        "unclosed-brace",
                                                        "unclosed-quote",
                                                        "undefined-color",
                                                        "ungrouped-land",
                                                        "unknown-country",
                                                        "unknown-province",
                                                        "unknown-title",
                                                        "unknown-variable",
                                                        "unpainted-province",
                                                        "unreadable",
                                                        "unused-column",
                                                        "unused-file",
                                                        "unused-table",
                                                        "wrong-size"});

constexpr auto always_rejected =
    std::to_array<std::string_view>({"bad-date", "drawn-picture", "duplicate-color", "id-gap", "over-limit",
                                     "undefined-color", "unknown-country", "unreadable"});

bool is_among(std::string_view code, const auto& list) {
    return std::ranges::find(list, code) != list.end();
}

struct Examination {
    Reading reading;
    Findings findings;
    std::string_view failure_code;
};

void check_country_colors(const Reading& reading, Diagnostics& diagnostics) {
    std::set<std::string_view> seen;
    for (const std::string& tag : reading.world.owners()) {
        if (tag.empty() || !seen.insert(tag).second) continue;
        const auto facts = reading.ledger.of_country(tag);
        const Fact* definition = reading.ledger.deciding(facts, fields::definition);
        if (definition != nullptr && reading.ledger.deciding(facts, fields::color) == nullptr)
            diagnostics.warn("no-color", definition->where(), fmt::format("{} owns land, and has no colour", tag));
    }
}

/// Adds what a bake would say of the rivers and the heightmap, unless a finding already names the file.
void check_other_images(const World& world, Findings& findings, Storage& storage) {
    if (!world.images.contains("provinces")) return;
    Diagnostics found;
    rivers_of(world, found, storage);
    heightmap_of(world, found, storage);
    for (const Warning& warning : found.warnings()) {
        const auto is_about_it = [&](const Finding& finding) { return finding.where.file == warning.where.file; };
        if (std::ranges::none_of(findings, is_about_it)) findings.push_back({warning});
    }
}

Examination examine(const std::vector<Path>& sources, const ReadOptions& options, Storage& storage) {
    Examination result;
    Diagnostics diagnostics;
    try {
        result.reading = read_with_ledger(sources, options, diagnostics, storage, is_checked_field);
        if (!options.is_partial) check_country_colors(result.reading, diagnostics);
        result.findings = check_map(result.reading, storage);
        check_other_images(result.reading.world, result.findings, storage);
    } catch (const InputError& error) {
        diagnostics.warn(error.code() == "bare-drawing" ? "drawn-picture" : "unreadable", error.where(), error.what());
        result.reading.world = {};
        result.failure_code = error.code();
    }
    Findings from_reading;
    for (const Warning& warning : diagnostics.warnings()) from_reading.push_back({warning});
    result.findings.insert(result.findings.begin(), from_reading.begin(), from_reading.end());
    for (Finding& finding : result.findings) {
        if (is_among(finding.code, always_rejected) || is_among(finding.code, result.reading.rules.rejected))
            finding.severity = Severity::error;
    }
    return result;
}

/// Lines are left out, so that a fault stays the base's when a mod copies its file and adds to it.
std::string identity(const Finding& finding, const Reading& reading) {
    return fmt::format("{}\n{}\n{}", finding.code, path_in_layer(reading.layers, finding.where.file), finding.message);
}

void excuse_inherited(Examination& whole, const Examination& base) {
    std::unordered_map<std::string, int> counts;
    for (const Finding& finding : base.findings) ++counts[identity(finding, base.reading)];
    for (Finding& finding : whole.findings) {
        const auto count = counts.find(identity(finding, whole.reading));
        if (count != counts.end() && count->second-- > 0) finding.severity = Severity::note;
    }
}

}  // namespace

std::size_t Report::count(Severity severity) const {
    return std::ranges::count(findings, severity, &Finding::severity);
}

std::span<const std::string_view> finding_codes() {
    return codes;
}

Report check_sources(const std::vector<Path>& sources, ReadOptions read_options, const CheckOptions& options,
                     Storage& storage) {
    for (const std::string& code : options.ignored) {
        if (is_among(code, codes)) continue;
        throw UsageError(
            fmt::format("unknown code '{}'; the codes are {}", code, join({codes.begin(), codes.end()}, ", ")));
    }
    read_options.is_thorough = true;
    Examination whole = examine(sources, read_options, storage);
    const std::size_t base_sources = std::min(options.base_sources, sources.size() - 1);
    if (base_sources > 0 && !whole.reading.layers.empty() && !whole.reading.world.game.empty()) {
        read_options.game = whole.reading.world.game;
        excuse_inherited(whole, examine({sources.begin(), sources.begin() + base_sources}, read_options, storage));
    }
    std::erase_if(whole.findings, [&](const Finding& finding) {
        return finding.severity != Severity::error && is_among(finding.code, options.ignored);
    });
    for (Finding& finding : whole.findings) {
        if (options.is_strict && finding.severity == Severity::warning) finding.severity = Severity::error;
    }
    std::ranges::stable_sort(whole.findings, {}, &Finding::severity);
    return {std::move(whole.reading.world), std::move(whole.findings), whole.failure_code};
}

}  // namespace mapbake
