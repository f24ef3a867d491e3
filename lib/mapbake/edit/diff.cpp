#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "mapbake/edit/changes.hpp"

namespace mapbake {
namespace {

constexpr std::size_t context_lines = 3;

/// As git spells a name, so that none can pass for more of the diff.
std::string diff_name(const std::string& path) {
    if (path.empty()) return "/dev/null";
    std::string escaped;
    for (const char c : path) {
        const auto byte = static_cast<unsigned char>(c);
        escaped += byte < ' ' || c == '"' || c == '\\' ? fmt::format("\\{:03o}", byte) : std::string(1, c);
    }
    return escaped != path ? '"' + escaped + '"' : path;
}

/// A copy says that it is one, or else applying the diff would change the original.
std::string diff_header(const FileChange& change) {
    const std::string from = diff_name(change.from);
    const std::string to = diff_name(change.to);
    const auto ended = [](const std::string& name) { return name.find(' ') != std::string::npos ? name + '\t' : name; };
    const bool is_copy = !change.from.empty() && from != to;
    return (is_copy ? fmt::format("diff --git {0} {1}\ncopy from {0}\ncopy to {1}\n", from, to) : "") +
           fmt::format("--- {}\n+++ {}\n", ended(from), ended(to));
}

/// Each line keeps its end. To patch, only LF ends one.
std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// The lines from `first` up to `end` become `text`.
struct LineChange {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string text;
};

std::vector<LineChange> by_lines(const FileChange& change, std::span<const std::string_view> lines) {
    const std::string_view text = change.old_text;
    const auto start_of = [&](std::size_t line) -> std::size_t {
        return line < lines.size() ? lines[line].data() - text.data() : text.size();
    };
    const auto line_at = [&](std::size_t offset) -> std::size_t {
        if (offset == text.size() && (text.empty() || text.ends_with('\n'))) return lines.size();
        return std::ranges::upper_bound(lines, text.data() + offset, {}, &std::string_view::data) - lines.begin() - 1;
    };
    std::vector<LineChange> changes;
    std::size_t copied = 0;
    const auto close = [&] {
        if (!changes.empty()) changes.back().text += text.substr(copied, start_of(changes.back().end) - copied);
    };
    for (const Splice& splice : change.splices) {
        const std::size_t first = line_at(splice.begin);
        if (changes.empty() || first >= changes.back().end) {
            close();
            changes.push_back({first, first});
            copied = start_of(first);
        }
        const bool adds_whole_lines = splice.end == start_of(first) && splice.text.ends_with('\n');
        changes.back().end = adds_whole_lines ? first : std::min(line_at(splice.end) + 1, lines.size());
        changes.back().text.append(text.substr(copied, splice.begin - copied)).append(splice.text);
        copied = splice.end;
    }
    close();
    return changes;
}

std::size_t append_lines(char mark, std::span<const std::string_view> lines, std::string& out) {
    for (const std::string_view line : lines) {
        out.append(1, mark).append(line);
        if (!line.ends_with('\n')) out += "\n\\ No newline at end of file\n";
    }
    return lines.size();
}

}  // namespace

std::string to_diff(const FileChange& change) {
    if (change.splices.empty()) return {};
    const auto all_lines = lines_of(change.old_text);
    const std::span lines(all_lines);
    const auto changes = by_lines(change, lines);
    std::string diff = diff_header(change);
    std::size_t growth = 0;  // may wrap below zero, and comes back when it is added
    for (auto next = changes.begin(); next != changes.end();) {
        const std::size_t first = next->first - std::min(next->first, context_lines);
        std::size_t at = first;
        std::size_t new_count = 0;
        std::string body;
        for (; next != changes.end() && next->first <= at + 2 * context_lines; at = (next++)->end) {
            new_count += append_lines(' ', lines.subspan(at, next->first - at), body);
            append_lines('-', lines.subspan(next->first, next->end - next->first), body);
            new_count += append_lines('+', lines_of(next->text), body);
        }
        const std::size_t after =
            append_lines(' ', lines.subspan(at, std::min(context_lines, lines.size() - at)), body);
        const std::size_t old_count = at + after - first;
        diff += fmt::format("@@ -{},{} +{},{} @@\n{}", old_count == 0 ? first : first + 1, old_count,
                            first + growth + 1, new_count + after, body);
        growth += new_count + after - old_count;
    }
    return diff;
}

}  // namespace mapbake
