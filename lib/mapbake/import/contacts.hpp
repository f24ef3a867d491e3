#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "mapbake/import/cores.hpp"

namespace mapbake {

/// The border between two areas, in pixels' sides.
struct Contact {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    int length = 0;
    /// The part along which a line is drawn: something that is no blend of the two shades.
    int inked = 0;
    /// Of that, the part where the ink lies beside the border, as that of letters does.
    int loose = 0;

    [[nodiscard]] bool is_inked() const { return 2 * inked > length; }
};

/// Adds up the parts of borders.
class ContactList {
public:
    void add(const Contact& part);
    /// The place in `list` of the border between two areas, which may be new.
    std::size_t find(std::uint32_t one, std::uint32_t other);

    /// Each pair once, with `a` the lower, in the order in which they were met.
    std::vector<Contact> list;

private:
    std::unordered_map<std::uint64_t, std::size_t> places_;
    /// The latest place for each of a few hashes. Neighbouring rows have the same borders.
    std::array<std::uint32_t, 1024> recent_{};
};

/// The borders between `labels`, which are indices into `cores`.
std::vector<Contact> find_contacts(const Drawing& drawing, const RunImage& labels, const std::vector<Core>& cores,
                                   int tolerance);

/// What lies between one core and the next, along a few rows.
struct Crossings {
    /// A line.
    int inked = 0;
    /// No line: a slight change of shade, or a clear one.
    int slight = 0;
    int clear = 0;

    [[nodiscard]] bool are_mostly_inked() const { return inked > slight + clear; }
};

Crossings sample_crossings(const Drawing& drawing, const Cores& cores, int tolerance);

}  // namespace mapbake
