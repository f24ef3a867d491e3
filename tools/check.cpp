#include "mapbake/check/check.hpp"

#include "common/source_options.hpp"
#include "mapbake/check/report.hpp"
#include "mapbake/core/text.hpp"

namespace {

using namespace mapbake;

void print_as_text(const Report& report, tools::Tool& tool) {
    constexpr std::size_t shown_of_each_code = 20;
    const auto print = [&](Severity severity) {
        std::vector<Warning> warnings;
        for (const Finding& finding : report.findings) {
            if (finding.severity == severity) warnings.push_back({finding.code, finding.where, finding.message});
        }
        tool.reporter.warnings(warnings, severity == Severity::error, shown_of_each_code);
    };
    print(Severity::warning);
    print(Severity::error);
}

/// Text gets the advice for a finding's own code as it is printed.
void add_advice(Report& report, bool is_text, const tools::Reporter& reporter) {
    for (Finding& finding : report.findings) {
        if (finding.code == "unreadable")
            finding.message = reporter.with_advice(finding.where, finding.message, report.failure_code);
        if (finding.code == "drawn-picture" && !is_text)
            finding.message = reporter.with_advice(finding.where, finding.message, finding.code);
    }
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("check",
                     "Finds faults in a map. What the game rejects is an error, and the exit status is then 1.\n"
                     "With a base game, only what the mods cause counts.",
                     {"mapbake check ~/eu4 ~/mods/my-mod", "mapbake check . --partial --format github",
                      "mapbake check my-map --ignore tiny-province,detached-province --picture findings.png"});
    tools::SourceOptions source(tool);
    std::string format = "text";
    std::string picture;
    std::vector<std::string> ignored;
    bool is_partial = false;
    int base_sources = 1;
    tool.choice("--format", {"text", "json", "github"}, format, "Text goes to standard error, the others to output");
    tool.flag("--partial", is_partial, "Check only what a mod can prove without its base game");
    tool.texts("--ignore", "CODE,...", ignored, "Leave out the warnings with these codes; may be repeated");
    tool.integer("--base", "N", base_sources, 0, 1000, "How many of the first sources are not under test (default: 1)");
    tool.text("--picture", "FILE", picture, "Write a PNG of the map with a ring around each finding");
    return tool.run(argc, argv, [&] {
        if (picture == "-" && format != "text") throw UsageError("the picture and the report cannot share the output");
        CheckOptions options{.base_sources = static_cast<std::size_t>(base_sources), .is_strict = tool.is_strict()};
        for (const std::string& list : ignored) {
            for (const std::string_view code : split(list, ',')) options.ignored.emplace_back(trim(code));
        }
        ReadOptions read_options = source.options();
        read_options.is_partial = is_partial;
        Report report = check_sources(source.sources(), read_options, options, tool.storage());
        add_advice(report, format == "text", tool.reporter);
        tool.lap("check the sources");
        if (format == "text") {
            print_as_text(report, tool);
        } else {
            tool.outputs().write("-", format == "json" ? to_json(report) : to_github_annotations(report));
        }
        if (!picture.empty() && report.world.images.contains("provinces")) {
            write_findings_picture(tool.outputs().open(picture), report, tool.storage());
            tool.lap("draw the picture");
        } else if (!picture.empty()) {
            tool.reporter.note("there is no province image, so no picture is drawn");
        }
        tool.targets = {picture.empty() ? "check" : picture};
        const bool has_errors = report.count(Severity::error) > 0;
        // The picture is wanted most when there are errors. A target that failed must not look up to date.
        if (has_errors) tool.depfile.clear();
        tool.commit();
        if (has_errors) throw InputError({}, summary_of(report));
        tool.reporter.note(summary_of(report));
    });
}
