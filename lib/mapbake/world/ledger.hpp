#pragma once

#include <algorithm>
#include <forward_list>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

/// A province's place in `World::provinces`.
using ProvinceIndex = std::size_t;

/// One thing that a source says of a province, a country or another category. Its views last as long as its ledger.
struct Fact {
    std::string_view field;  ///< An attribute's name, or one of `fields`.
    std::string value;
    std::optional<Date> since;
    std::string_view file;
    int line = 0;
    int column = 0;
    /// In a script, the `Node::offset` of the item that says it; `whole_file` for the script itself.
    std::size_t offset = 0;

    static constexpr std::size_t whole_file = std::string::npos;

    [[nodiscard]] Location where() const { return {std::string(file), line, column}; }
    [[nodiscard]] bool is_at(const Fact& other) const { return file == other.file && offset == other.offset; }
};

/// The fields that are no attribute. No attribute can have one of these names.
namespace fields {
constexpr std::string_view kind = "kind";
constexpr std::string_view color = "color";
/// Where a province or a country is brought into being. The value is the path of a country's own file, if it has one.
constexpr std::string_view definition = "defined as";
/// The block in which a province's owner or a country's colour belongs. The value names a block that is yet to be
/// made in it, if one is.
constexpr std::string_view home = "home block";
/// The province is meant to have no pixels.
constexpr std::string_view spare = "kept spare";
/// Of a country.
constexpr std::string_view overlord = "subject of";
/// A step by which an owner was derived.
constexpr std::string_view reason = "owned because";
}  // namespace fields

/// The facts that went into a world, in the order of reading, whether or not they hold at the world's date.
class Ledger {
public:
    /// Whether the provinces' facts about a field are of use. A large map has millions.
    using Filter = std::function<bool(std::string_view field)>;

    /// With no filter, it keeps all.
    explicit Ledger(Filter filter) : filter_(std::move(filter)) {}
    Ledger() = default;
    Ledger(Ledger&&) = default;
    Ledger& operator=(Ledger&&) = default;

    /// If not, `add_to_province` would drop the fact, so it need not be made.
    bool keeps(std::string_view field) { return known_field(field).is_kept; }

    /// The fact's views need only last for the call.
    void add_to_province(ProvinceIndex province, Fact fact) {
        if (!keeps(fact.field)) return;
        if (provinces_.size() <= province) provinces_.resize(province + 1);
        provinces_[province].push_back(kept(std::move(fact)));
    }
    void add_to_category(std::string_view attribute, std::string_view key, Fact fact) {
        categories_[category_key(attribute, key)].push_back(kept(std::move(fact)));
    }

    [[nodiscard]] std::span<const Fact> of_province(ProvinceIndex province) const {
        return province < provinces_.size() ? provinces_[province] : std::span<const Fact>();
    }
    [[nodiscard]] std::span<const Fact> of_category(std::string_view attribute, std::string_view key) const {
        const auto found = categories_.find(category_key(attribute, key));
        return found != categories_.end() ? found->second : std::span<const Fact>();
    }
    [[nodiscard]] std::span<const Fact> of_country(std::string_view tag) const {
        return of_category(owner_attribute, tag);
    }

    /// The one of `facts` that gives `field` its value: the latest up to `cutoff`, and of equally late ones the last.
    [[nodiscard]] const Fact* deciding(std::span<const Fact> facts, std::string_view field) const {
        const Fact* best = nullptr;
        for (const Fact& fact : facts) {
            if (fact.field == field && fact.since <= cutoff && (best == nullptr || fact.since >= best->since))
                best = &fact;
        }
        return best;
    }

    /// The latest moment whose facts count.
    std::optional<Date> cutoff;

private:
    using CategoryKey = std::pair<std::string, std::string>;

    static CategoryKey category_key(std::string_view attribute, std::string_view key) {
        return {std::string(is_country_attribute(attribute) ? owner_attribute : attribute), std::string(key)};
    }

    struct Field {
        std::string name;
        bool is_kept = true;
    };

    const Field& known_field(std::string_view name) {
        const auto known = std::ranges::find(fields_, name, &Field::name);
        if (known != fields_.end()) return *known;
        return fields_.emplace_front(Field{std::string(name), !filter_ || filter_(name)});
    }

    Fact kept(Fact fact) {
        fact.field = known_field(fact.field).name;
        if (fact.file != last_file_) last_file_ = *files_.emplace(fact.file).first;
        fact.file = last_file_;
        return fact;
    }

    Filter filter_;
    std::forward_list<Field> fields_;
    std::unordered_set<std::string> files_;
    std::string_view last_file_;
    std::vector<std::vector<Fact>> provinces_;
    std::map<CategoryKey, std::vector<Fact>> categories_;
};

}  // namespace mapbake
