#include "mapbake/io/file_log.hpp"

#include <doctest/doctest.h>

#include <chrono>

#include "mapbake/journal/journal.hpp"
#include "support.hpp"

namespace mapbake::test {
namespace {

FileUse only_use_of(const std::function<void()>& work) {
    start_file_log();
    work();
    const auto uses = finish_file_log();
    REQUIRE(uses.size() == 1);
    return uses.front();
}

TEST_CASE("a stamp is trusted only once its clock tick is over") {
    using namespace std::chrono_literals;
    const Folder folder;
    folder.write("a", "one");
    const InputFile file((folder / "a").string());
    const auto is_trusted = [&](std::chrono::nanoseconds changed) {
        return only_use_of([&] { log_read(file, {.modified = 1, .changed = changed.count()}); }).stamp != 0;
    };
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    const auto second = std::chrono::floor<std::chrono::seconds>(now);
    CHECK(is_trusted(second - 1s + 1ns));
    CHECK(!is_trusted(second + 60s + 1ns));
    // Dates with no fraction may be FAT's, whose tick is two seconds.
    CHECK(!is_trusted(second));
    CHECK(is_trusted(second - 3s));
}

TEST_CASE("the log notices each kind of change") {
    const Folder folder;
    folder.write("a", "one");
    const FileUse read = only_use_of([&] { read_file((folder / "a").string()); });
    const FileUse listed = only_use_of([&] { list_folder(folder.path().string()); });
    const FileUse sought = only_use_of([&] { CHECK(!path_exists(folder / "b")); });
    for (const FileUse& use : {read, listed, sought}) CHECK(is_unchanged(use));
    folder.write("a", "two");
    CHECK(!is_unchanged(read));
    CHECK(is_unchanged(listed));
    const FileUse written = only_use_of([&] { folder.write("b", std::string(100'000, 'b')); });
    CHECK(written.content == hash_file(folder / "b"));
    CHECK(!is_unchanged(listed));
    CHECK(!is_unchanged(sought));
}

TEST_CASE("a journal whose outputs lie outside its folder is not believed") {
    const Folder folder;
    for (const std::string name : {"map.png", "../map.png", "/map.png"}) {
        save_journal({1, {{.outputs = {{FileUse::Kind::written, name, 0, 7}}}}}, folder / "journal");
        CHECK(load_journal(folder / "journal").hash_of(name) == (name == "map.png" ? 7 : 0));
    }
}

}  // namespace
}  // namespace mapbake::test
