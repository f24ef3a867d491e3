#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// A table's file, with its text in UTF-8.
struct TableFile {
    std::string name;
    std::string text;
    /// What its bytes are in, as iconv names it; empty for UTF-8.
    std::string encoding;
    /// Its bytes, if they are not `text`.
    std::string stored;

    [[nodiscard]] const std::string& bytes() const { return encoding.empty() ? text : stored; }
    /// `changed` in the file's own encoding. Throws InputError if that lacks one of its characters.
    [[nodiscard]] std::string bytes_of(std::string_view changed) const;
};

/// UTF-8 is taken as it is, and UTF-16 is known by its byte order mark. Anything else is in `other_encoding`; without
/// one it stays as it is, for `Table` to refuse. Throws UsageError for an unknown encoding, and InputError for bytes
/// that are not in it.
TableFile decode_table(std::string name, std::string bytes, const std::string& other_encoding);

inline TableFile read_table_file(const Path& path, Storage& storage, const std::string& other_encoding) {
    return decode_table(path.string(), storage.read(path), other_encoding);
}

/// Throws UsageError unless `encoding` is empty or known.
void check_encoding(const std::string& encoding);

}  // namespace mapbake
