#include "mapbake/edit/edit.hpp"

#include <fmt/core.h>

#include "common/source_options.hpp"
#include "mapbake/core/text.hpp"

namespace {

using namespace mapbake;

std::pair<std::string, std::string> split_assignment(std::string_view text, std::string_view form) {
    const std::size_t at = text.find('=');
    if (at == std::string_view::npos || trim(text.substr(0, at)).empty())
        throw UsageError(fmt::format("'{}' must be written as {}", text, form));
    return {std::string(trim(text.substr(0, at))), std::string(trim(text.substr(at + 1)))};
}

EditRequest read_request(const std::vector<std::string>& owners, const std::vector<std::string>& colors) {
    if (owners.empty() && colors.empty()) throw UsageError("say what to change, with --owner or --color");
    EditRequest request;
    for (const std::string& owner : owners) request.owners.push_back(split_assignment(owner, "ID=TAG"));
    for (const std::string& text : colors) {
        const auto [tag, spelled] = split_assignment(text, "TAG=#RRGGBB");
        const auto color = parse_color(spelled);
        if (!color) throw UsageError(fmt::format("'{}' is not a colour: write it as #RRGGBB", spelled));
        request.colors.emplace_back(tag, *color);
    }
    return request;
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("edit",
                     "Changes owners and colours in the sources' own files, and no other byte of them.\n"
                     "With --date, owners change from that day on.",
                     {"mapbake edit my-map --owner 107=VEN --color 'VEN=#3a7fd0' --in-place",
                      "mapbake edit ~/eu4 --owner 107=MLO --date 1500.1.1 -o ~/mods/brescia",
                      "mapbake edit ~/hoi4 ~/mods/my-mod --owner 3838=ITA --dry-run"});
    tools::SourceOptions source(tool);
    std::vector<std::string> owners;
    std::vector<std::string> colors;
    bool& is_in_place = tool.updates_inputs;
    bool is_dry_run = false;
    tool.texts("--owner", "ID=TAG", owners, "Give a province to a country, or with no tag to nobody; may be repeated");
    tool.texts("--color", "TAG=#RRGGBB", colors, "Give a country a colour; may be repeated");
    tool.flag("--in-place", is_in_place, "Change the last source");
    tool.add_output("MOD_DIR", "Make a new mod, and leave the sources as they are", tools::Tool::Need::optional);
    tool.flag("--dry-run", is_dry_run, "Print the diff, and write nothing");
    tool.add_force("With -o: write into a folder that is not empty");
    tool.reporter.advise("folder-not-empty", "give --force, or name a mod as the last source and use --in-place");
    return tool.run(argc, argv, [&] {
        const bool has_mod = !tool.output.empty();
        if (is_in_place ? has_mod : !has_mod && !is_dry_run) throw UsageError("give either --in-place or -o MOD_DIR");
        if (tool.output == "-") throw UsageError("-o needs a folder; --dry-run prints the changes");
        EditRequest request = read_request(owners, colors);
        if (has_mod) request.new_mod = tool.output;
        OutputFolder* const mod =
            has_mod && !is_dry_run ? &tool.outputs().folder(tool.output, new_mod_rules(tool.is_forced())) : nullptr;
        const EditPlan plan = plan_edit(source.sources(), source.options(), request, tool.diagnostics, tool.storage());
        tool.lap("plan the edit");
        tool.settle_warnings();
        if (!is_dry_run) has_mod ? write_new_mod(*mod, plan) : write_in_place(tool.outputs(), plan);
        tool.targets.clear();
        for (const FileChange& change : plan.changes) {
            if (is_dry_run) {
                tool.outputs().write("-", to_diff(change));
            } else {
                tool.targets.push_back(change.to);
            }
        }
        tool.commit();
        for (const std::string& note : plan.notes) tool.reporter.note(note);
        if (plan.changes.empty()) tool.reporter.note("the sources say so already");
        for (const FileChange& change : plan.changes) {
            if (!is_dry_run) tool.reporter.note("wrote " + change.to);
        }
    });
}
