#include <doctest/doctest.h>

#include <chrono>

#include "mapbake/folder/journal.hpp"
#include "mapbake/storage/output_folder.hpp"
#include "mapbake/world/read_world.hpp"
#include "support.hpp"

namespace mapbake::test {
namespace {

FileUse only_use_of(const std::function<void(Storage&)>& work) {
    Storage storage(Storage::Record::versions);
    work(storage);
    REQUIRE(storage.uses().size() == 1);
    return storage.uses().front();
}

/// Every file below `folder`, hidden ones too, with its content.
std::map<std::string, std::string> files_in(const Path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        files[entry.path().lexically_relative(folder).string()] = entry.is_directory() ? "" : disk().read(entry);
    return files;
}

TEST_CASE("a stamp is trusted only once its clock tick is over") {
    using namespace std::chrono_literals;
    const auto is_trusted = [](std::chrono::nanoseconds changed) {
        return settled_stamp({.modified = 1, .changed = changed.count()}) != 0;
    };
    const auto second = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch());
    CHECK(is_trusted(second - 1s + 1ns));
    CHECK(!is_trusted(second + 60s + 1ns));
    // Dates with no fraction may be FAT's, whose tick is two seconds.
    CHECK(!is_trusted(second));
    CHECK(is_trusted(second - 3s));
}

TEST_CASE("a storage's record notices each kind of change") {
    const Folder folder;
    folder.write("a", "one");
    const FileUse read = only_use_of([&](Storage& storage) { storage.read(folder / "a"); });
    const FileUse listed = only_use_of([&](Storage& storage) { storage.list(folder.path()); });
    const FileUse sought = only_use_of([&](Storage& storage) { CHECK(!storage.exists(folder / "b")); });
    for (const FileUse& use : {read, listed, sought}) CHECK(is_unchanged(use));
    folder.write("a", "two");
    CHECK(!is_unchanged(read));
    CHECK(is_unchanged(listed));
    folder.write("b", "");
    CHECK(!is_unchanged(listed));
    CHECK(!is_unchanged(sought));
}

TEST_CASE("a source can lie wholly in memory") {
    const Folder folder;
    folder.write("image.png", labels_from({"ab"}));
    Storage storage;
    storage.put("nowhere/provinces.png", disk().read(folder / "image.png"));
    storage.put("nowhere/provinces.csv", "id,color,name\n7,#610000,Seven\n9,#620000,Nine\n");
    Diagnostics diagnostics;
    const World world = read_world({"nowhere"}, {}, diagnostics, storage);
    REQUIRE(world.provinces.size() == 2);
    CHECK(world.provinces[1].name == "Nine");
    CHECK(world.width == 2);
}

TEST_CASE("a record does not vouch for a name outside its folder") {
    CHECK(FileRecord("1 a.png\n2 ../a.png\n3 /a.png\n4 b/../../a\n5 C:a\n6 b/c d\n").names() ==
          std::set<std::string>{"a.png", "b/c d"});
}

TEST_CASE("a journal survives its file") {
    const Folder folder;
    const Journal journal{5, 2, "/a", "/a/b", {{FileUse::Kind::listed, "c", 3, 4}}, {{"map.png", 9}}};
    folder.write(".mapbake-journal", encode_journal(journal));
    CHECK(encode_journal(load_journal(folder.path())) == encode_journal(journal));
}

TEST_CASE("an input that is read after its output was opened is still kept") {
    const Folder folder;
    folder.write("a", "one");
    Storage storage;
    OutputSet outputs(storage);
    outputs.write(folder / "new/b", "two");
    outputs.write(folder / "a", "two");
    storage.read(folder / "a");
    CHECK_THROWS_AS(outputs.commit(), UsageError);
    CHECK(files_in(folder.path()) == std::map<std::string, std::string>{{"a", "one"}});
}

TEST_CASE("of two updates of one file, the later is a conflict") {
    const Folder folder;
    folder.write("a", "one");
    OutputSet first(disk());
    OutputSet second(disk());
    first.update(folder / "a", "one", "two");
    second.update(folder / "a", "one", "three");
    first.commit();
    CHECK_THROWS_AS(second.commit(), OutputSet::Conflict);
    CHECK(disk().read(folder / "a") == "two");
}

TEST_CASE("whatever runs and users do in a folder, a run replaces and removes only what runs wrote") {
    const std::array<std::string, 5> names{"a", "b", "c/a", "c/b", "d/e/a"};
    for (int seed = 0; seed < 20; ++seed) {
        const Folder folder;
        Dice dice(seed);
        std::set<std::string> users;
        for (int turn = 0; turn < 12; ++turn) {
            const std::string& edited = names.at(dice.roll(0, 4));
            if (dice.roll(0, 3) == 0) folder.write(*users.insert(edited).first, "the user's");
            const auto before = files_in(folder.path());
            std::map<std::string, std::string> wanted;
            for (int i = 0; i < 2; ++i) wanted[names.at(dice.roll(0, 4))] = std::to_string(dice.roll(0, 2));
            const std::string error = error_of([&] {
                OutputSet outputs(disk());
                OutputFolder& output = outputs.folder(folder.path(), {.author = "test", .record = ".mapbake-test"});
                for (const auto& [name, content] : wanted) output.write(name, content);
                for (const std::string& name : names) output.remove(name);
                outputs.commit();
            });
            auto after = files_in(folder.path());
            if (std::ranges::any_of(wanted, [&](const auto& file) { return users.contains(file.first); })) {
                CHECK(error != "no error");
                CHECK(after == before);
                continue;
            }
            for (const std::string& name : users) wanted[name] = "the user's";
            std::erase_if(after, [](const auto& file) { return file.second.empty() || file.first[0] == '.'; });
            CHECK(after == wanted);
        }
    }
}

}  // namespace
}  // namespace mapbake::test
