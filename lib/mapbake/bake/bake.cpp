#include "mapbake/bake/bake.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/bake/stages.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/folder/folder_rules.hpp"
#include "mapbake/folder/journal.hpp"
#include "mapbake/folder/recorded_sources.hpp"
#include "mapbake/storage/depfile.hpp"

namespace mapbake {
namespace {

/// Covers all that can change the files, besides the sources.
std::uint64_t key_of(const BakeRequest& request, const Journal& places) {
    const ReadOptions& reading = request.reading;
    std::uint64_t key = 0;
    const auto add = [&](const auto&... values) { ((key = hash_text(fmt::format("{}", values), key)), ...); };
    for (const Path& program : {platform::executable_path(), platform::library_path()})
        add(stamp_of(platform::status_of(program)));
    add(places.working_folder, places.folder, request.sources.size(), reading.joins.size());
    for (const Path& source : request.sources) add(source.string());
    for (const std::string& table : reading.joins) add(table);
    for (const Path& font : request.fonts) add(font.string());
    add(reading.game, reading.date ? to_string(*reading.date) : "", reading.wrap_x.has_value(),
        reading.wrap_x.value_or(false), reading.language, reading.encoding, reading.is_thorough, reading.is_partial,
        reading.is_as_is);
    add(request.mode, request.style, request.field.radius, static_cast<int>(request.field.method),
        static_cast<int>(request.field.format), request.scale, request.scale_name, request.is_vector, request.tolerance,
        request.has_names, request.device, static_cast<int>(request.compression));
    return key;
}

/// Each use once. The first stays, so that a file which changed between two is found to have changed.
std::vector<FileUse> distinct(std::vector<FileUse> uses) {
    const auto identity = [](const FileUse& use) { return std::tie(use.kind, use.path); };
    std::ranges::stable_sort(uses, {}, identity);
    const auto are_same = [&](const FileUse& a, const FileUse& b) { return identity(a) == identity(b); };
    uses.erase(std::unique(uses.begin(), uses.end(), are_same), uses.end());
    return uses;
}

/// Whether this bake's file is the last bake's too. Single tools may have replaced it since, so the journal counts
/// first.
bool is_as_before(OutputFolder& folder, const std::string& name, const Journal& last) {
    const auto listed = std::ranges::find(last.outputs, name, &Journal::Output::name);
    const auto found = [&] { return fingerprint_of_file(folder.path() / name).value_or(Fingerprint()).hash; };
    return folder.fingerprint(name).hash == (listed != last.outputs.end() ? listed->hash : found());
}

/// A picture at another scale stays for as long as it shows the same map.
void remove_left_overs(OutputFolder& folder, const Journal& last) {
    const auto is_same = [&](const std::string& name) {
        return file_names::is_optional(name) || is_as_before(folder, name, last);
    };
    std::vector<std::string> names = folder.left_over();
    std::erase_if(names, std::not_fn(file_names::is_baked));
    if (std::ranges::all_of(names, file_names::is_optional) &&
        (names.empty() || std::ranges::all_of(folder.written(), is_same)))
        return;
    for (const std::string& name : names) folder.remove(name);
}

std::vector<Path> other_pictures(const OutputFolder& folder) {
    const std::vector<std::string> written = folder.written();
    std::vector<Path> pictures;
    for (const auto& [name, is_folder] : platform::list_folder(folder.path())) {
        if ((name == file_names::svg || file_names::is_enlarged_map(name)) && std::ranges::count(written, name) == 0)
            pictures.push_back(folder.path() / name);
    }
    std::ranges::sort(pictures);
    return pictures;
}

class Bake {
public:
    Bake(const BakeRequest& request, Diagnostics& diagnostics, const BakeObserver& observer)
        : request_(request),
          diagnostics_(diagnostics),
          observer_(observer),
          storage_(Storage::Record::versions),
          outputs_(storage_, RecordedSources(storage_)),
          folder_(outputs_.folder(request.folder, rules_for(request))),
          target_((request.folder / file_names::map).string()) {}

    BakeResult run() {
        Journal journal{.working_folder = platform::working_folder().string(),
                        .folder = platform::real_path(request_.folder).string()};
        journal.key = key_of(request_, journal);
        const Journal last = load_journal(request_.folder);
        const bool must_run = request_.is_forced || (request_.repeats_warnings && last.warnings > 0);
        return !must_run && last.key == journal.key && is_intact(last, request_.folder)
                   ? keep(last)
                   : make(std::move(journal), last);
    }

private:
    static FolderRules rules_for(const BakeRequest& request) {
        FolderRules rules = bake_folder_rules(request.is_forced);
        rules.if_equal = OutputSet::IfEqual::keep_date;
        return rules;
    }

    BakeResult keep(const Journal& last) {
        if (!request_.depfile.empty()) {
            // Nothing was read or written this time, so the journal says what the depfile must not replace.
            for (const auto& output : last.outputs) storage_.protect(request_.folder / output.name);
            for (const char* name : {file_names::journal, file_names::record}) storage_.protect(request_.folder / name);
            RecordedSources sources(storage_);
            sources.add_journal(last, last.folder);
            OutputSet alone(storage_, std::move(sources));
            write_depfile(alone, request_.depfile, {target_}, last.sources);
            alone.commit();
            if (looks_stale(target_, last.sources)) date_targets({target_});
        }
        return {.was_up_to_date = true, .warnings = last.warnings};
    }

    BakeResult make(Journal journal, const Journal& last) {
        std::size_t earlier_warnings = diagnostics_.warnings().size();
        const auto stage_done = [&](std::string_view stage) {
            journal.warnings += diagnostics_.warnings().size() - earlier_warnings;
            if (observer_.stage_done) observer_.stage_done(stage);
            earlier_warnings = diagnostics_.warnings().size();
        };
        const auto device_opened = [&](Device& device) {
            if (observer_.device_opened) observer_.device_opened(device);
        };
        run_stages(request_, storage_, folder_, diagnostics_, {stage_done, device_opened});

        journal.sources = distinct(storage_.uses());
        for (const std::string& name : folder_.written())
            journal.outputs.push_back({name, folder_.fingerprint(name).hash});
        std::ranges::sort(journal.outputs, {}, &Journal::Output::name);
        outputs_.write(request_.folder / file_names::journal, encode_journal(journal), OutputSet::IfEqual::keep_date);
        if (!request_.depfile.empty()) write_depfile(outputs_, request_.depfile, {target_}, journal.sources);
        remove_left_overs(folder_, last);
        const bool is_new_map = !is_as_before(folder_, file_names::map, last);
        outputs_.commit();
        if (!request_.depfile.empty()) date_targets({target_});

        BakeResult result{.warnings = journal.warnings, .set_aside = outputs_.set_aside()};
        if (is_new_map) result.outdated = other_pictures(folder_);
        return result;
    }

    const BakeRequest& request_;
    Diagnostics& diagnostics_;
    const BakeObserver& observer_;
    Storage storage_;
    OutputSet outputs_;
    OutputFolder& folder_;
    std::string target_;
};

}  // namespace

BakeResult bake(const BakeRequest& request, Diagnostics& diagnostics, const BakeObserver& observer) {
    check_request(request);
    return Bake(request, diagnostics, observer).run();
}

}  // namespace mapbake
