#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "mapbake/core/text.hpp"
#include "mapbake/edit/editor.hpp"
#include "mapbake/world/plain/file_roles.hpp"
#include "mapbake/world/plain/history_table.hpp"

namespace mapbake {
namespace {

using TableCells = std::map<std::size_t, std::string>;

/// A table's file, and what is to change in it.
class TableChange {
public:
    /// `table` must have been read from the file's text, and outlive this.
    TableChange(FileChange& change, const Table& table) : change_(change), table_(table) {}

    /// `column`, or else a new one called `heading`.
    std::size_t ensure(Column column, std::string_view heading) {
        if (column) return *column;
        const auto index = static_cast<std::size_t>(std::ranges::find(headings_, heading) - headings_.begin());
        if (index == headings_.size()) headings_.emplace_back(heading);
        return table_.columns().size() + index;
    }

    TableCells& cells_of(std::size_t row) { return rows_[row]; }
    /// There must be a row that starts there.
    TableCells& cells_at(int line) {
        return rows_[std::ranges::lower_bound(table_.rows(), line, {}, &Table::Row::line) - table_.rows().begin()];
    }
    /// A row after the table's last. Each `key` has one.
    TableCells& new_row(std::size_t key) { return new_rows_[key]; }

    void finish() {
        const std::string& text = change_.old_text;
        const auto add = [&](std::vector<Splice> splices) {
            std::ranges::move(splices, std::back_inserter(change_.splices));
        };
        add(table_.add_columns(text, headings_));
        for (const auto& [row, cells] : rows_) add(table_.set_cells(text, table_.rows().at(row), cells));
        std::string added;
        for (const auto& row : new_rows_) {
            std::vector<std::string> cells(table_.columns().size() + headings_.size());
            for (const auto& [column, value] : row.second) cells[column] = value;
            added += table_.spell_row(cells) + line_end_of(text);
        }
        if (!added.empty()) add({{text.size(), text.size(), missing_line_end(text) + added}});
    }

private:
    FileChange& change_;
    const Table& table_;
    std::vector<std::string> headings_;
    std::map<std::size_t, TableCells> rows_;
    std::map<std::size_t, TableCells> new_rows_;
};

/// The cells that give a row `color`, in the columns that the row uses.
void put_color(TableCells& cells, const ColorColumns& columns, bool has_hex, Rgb color, TableChange& change) {
    if (has_hex || !columns.red || !columns.green || !columns.blue) {
        cells[change.ensure(columns.color, "color")] = to_hex(color);
        return;
    }
    cells[*columns.red] = std::to_string(color.r);
    cells[*columns.green] = std::to_string(color.g);
    cells[*columns.blue] = std::to_string(color.b);
}

class TableEditor {
public:
    TableEditor(const Reading& reading, const Wishes& wishes, Storage& storage)
        : reading_(reading),
          world_(reading.world),
          ledger_(reading.ledger),
          source_(reading.plain.value_or(PlainSource())),
          wishes_(wishes),
          storage_(storage) {}

    std::vector<FileChange> run() {
        if (!wishes_.owners.empty() && !source_.provinces)
            throw InputError({source_.image.string()},
                             "owners need a table of provinces: make one with 'mapbake init'");
        if (wishes_.new_mod) copy_all();
        for (const auto& [province, tag] : wishes_.owners) set_owner(province, tag);
        for (const auto& [tag, color] : wishes_.colors) set_color(tag, color);
        if (provinces_) provinces_->change.finish();
        if (history_) history_->change.finish();
        if (countries_) countries_->change.finish();
        std::vector<FileChange> changes;
        for (auto& file : files_) changes.push_back(std::move(file.second));
        return changes;
    }

private:
    template <class Parsed>
    struct Opened {
        template <class... More>
        explicit Opened(FileChange& file, More&&... more)
            : parsed(file.from, file.old_text, std::forward<More>(more)...), change(file, parsed.table) {}

        Parsed parsed;
        TableChange change;
    };

    void copy_all() {
        for (const auto& [role, image] : world_.images) {
            const std::string name = role + (has_ending(image, {".bmp"}) ? ".bmp" : ".png");
            files_[name] = {image.string(), destination_of(reading_, wishes_, name), storage_.read(image)};
        }
        for (const FileRole& role : file_roles) {
            if (role.is_table && source_.*role.file) open(role.file);
        }
    }

    /// One that the source lacks starts as `new_text`.
    FileChange& open(FileRole::Member member, const std::string& new_text = {}) {
        const std::string name = std::ranges::find(file_roles, member, &FileRole::file)->names()[0];
        const auto [entry, is_new] = files_.try_emplace(name);
        FileChange& change = entry->second;
        if (!is_new) return change;
        const auto& path = source_.*member;
        const Path usual =
            reading_.layers.empty() && !wishes_.new_mod ? source_.image.parent_path() / name : Path(name);
        change.to = destination_of(reading_, wishes_, (path && !wishes_.new_mod ? *path : usual).string());
        if (!path) {
            if (!wishes_.new_mod && storage_.exists(change.to))
                throw InputError({change.to}, "this table is another map's: give this map a folder of its own");
            change.old_text = new_text;
            return change;
        }
        TableFile file = read_table_file(*path, storage_, wishes_.encoding);
        change.from = file.name;
        change.old_text = file.text;
        if (!file.encoding.empty()) change.encoded = std::move(file);
        return change;
    }

    Opened<ProvinceTable>& provinces() {
        return provinces_ ? *provinces_ : provinces_.emplace(open(&PlainSource::provinces));
    }

    Opened<HistoryTable>& history() {
        if (history_) return *history_;
        // Rows may call a province by the name that it had at first.
        World start{.transparent_id = world_.transparent_id, .provinces = world_.provinces};
        const ProvinceTable& table = provinces().parsed;
        for (std::size_t i = 0; i < table.entries.size(); ++i)
            start.provinces[i].name = cell(table.table.rows()[i], table.name);
        Diagnostics unheeded;
        history_.emplace(open(&PlainSource::history, "date,id,owner\n"), start, unheeded);
        for (const auto& event : history_->parsed.events) {
            if (event.province) dated_rows_[{*event.province, event.date}] = event.row;
        }
        return *history_;
    }

    /// A new one lists every owner, since it is from then on the list of them.
    Opened<CountryTable>& countries() {
        if (countries_) return *countries_;
        countries_.emplace(open(&PlainSource::countries, "tag,name,color\n"));
        const CountryTable& table = countries_->parsed;
        if (!table.table.rows().empty()) return *countries_;
        std::set<std::string> tags;
        for (const auto& country : world_.countries) tags.insert(country.first);
        for (const auto& owner : wishes_.owners) tags.insert(owner.second);
        tags.erase("");
        for (const std::string& tag : tags) new_country(tag);
        return *countries_;
    }

    TableCells& new_country(const std::string& tag) {
        auto& [table, change] = countries();
        TableCells& cells = change.new_row(new_countries_.try_emplace(tag, new_countries_.size()).first->second);
        cells[table.tag.value_or(0)] = tag;
        return cells;
    }

    void set_owner(ProvinceIndex province, const std::string& tag) {
        state(province, owner_attribute, tag);
        const Attribute* controllers = world_.find_attribute(controller_attribute);
        if (controllers != nullptr && !controllers->values[province].empty() &&
            controllers->values[province] == world_.owners()[province])
            state(province, controller_attribute, tag);
    }

    /// Where the first date gives the first owners, or repeats them, it is the map's start, and must stay so.
    void state(ProvinceIndex province, std::string_view field, const std::string& tag) {
        if (wishes_.since) return state_from(*wishes_.since, province, field, tag);
        auto& [table, change] = provinces();
        if (!has_start_owners_) {
            has_start_owners_ = std::ranges::all_of(world_.owners(), &std::string::empty) ||
                                std::ranges::any_of(table.table.rows(), [&owner = table.owner](const auto& row) {
                                    return !cell(row, owner).empty();
                                });
        }
        const Fact* deciding = ledger_.deciding(ledger_.of_province(province), field);
        const bool is_dated = deciding != nullptr && deciding->since;
        if (world_.date && (is_dated || !*has_start_owners_))
            state_from(is_dated ? *deciding->since : *world_.date, province, field, tag);
        if (!*has_start_owners_) return;
        if (province >= table.entries.size())
            throw InputError({source_.image.string()}, "this province has no row: add it with 'mapbake init'");
        TableCells& cells = change.cells_of(province);
        cells[change.ensure(table.find_column(field), field)] = tag;
        if (field == owner_attribute) describe_owner(tag, table.table, table.table.rows()[province], cells);
    }

    void state_from(Date date, ProvinceIndex province, std::string_view field, const std::string& tag) {
        auto& [table, change] = history();
        const auto row = dated_rows_.find({province, date});
        TableCells& cells = row != dated_rows_.end() ? change.cells_of(row->second) : change.new_row(province);
        if (row == dated_rows_.end()) {
            cells.merge(table.spell(date));
            cells[change.ensure(table.id, "id")] = world_.provinces[province].key;
        } else if (field == owner_attribute) {
            describe_owner(tag, table.table, table.table.rows()[row->second], cells);
        }
        cells[change.ensure(field == owner_attribute ? table.owner : table.table.find_column({field}), field)] =
            tag.empty() ? "-" : tag;
    }

    /// A row that names or colours its owner must now do so for the new one.
    void describe_owner(const std::string& tag, const Table& table, const Table::Row& row, TableCells& cells) const {
        const auto country = world_.countries.find(tag);
        Category known = country != world_.countries.end() ? country->second : Category();
        if (const auto wish = wishes_.colors.find(tag); wish != wishes_.colors.end()) known.color = wish->second;
        for (const bool is_color : {true, false}) {
            const Column column = find_owner_description(table, is_color);
            if (column && !row.cells[*column].empty())
                cells[*column] = !is_color ? known.name : known.color ? to_hex(*known.color) : "";
        }
    }

    /// Every cell that states the colour at the deciding moment changes.
    void set_color(const std::string& tag, Rgb color) {
        const auto facts = ledger_.of_country(tag);
        const Fact* deciding = ledger_.deciding(facts, fields::color);
        if (deciding == nullptr) {
            const Fact* definition = ledger_.deciding(facts, fields::definition);
            auto& [table, change] = countries();
            return put_color(definition != nullptr ? change.cells_at(definition->line) : new_country(tag),
                             table.columns.colors, false, color, change);
        }
        const auto restate = [&](const Fact& fact, const Table& table, const ColorColumns* of_country,
                                 TableChange& change) {
            const Table::Row& row = *std::ranges::lower_bound(table.rows(), fact.line, {}, &Table::Row::line);
            TableCells& cells = change.cells_at(fact.line);
            if (of_country != nullptr)
                return put_color(cells, *of_country, !cell(row, of_country->color).empty(), color, change);
            // A row that changes hands has its new owner's colour already.
            cells.try_emplace(find_owner_description(table, true).value_or(0), to_hex(color));
        };
        for (const Fact& fact : facts) {
            if (fact.field != fields::color || fact.since != deciding->since) continue;
            if (fact.since) {
                auto& [table, change] = history();
                const bool is_of_province =
                    !cell(*std::ranges::lower_bound(table.table.rows(), fact.line, {}, &Table::Row::line), table.id)
                         .empty();
                restate(fact, table.table, is_of_province ? nullptr : &table.country.colors, change);
            } else if (source_.provinces && fact.file == source_.provinces->string()) {
                restate(fact, provinces().parsed.table, nullptr, provinces().change);
            } else {
                restate(fact, countries().parsed.table, &countries().parsed.columns.colors, countries().change);
            }
        }
    }

    const Reading& reading_;
    const World& world_;
    const Ledger& ledger_;
    PlainSource source_;
    const Wishes& wishes_;
    Storage& storage_;
    /// By their usual names.
    std::map<std::string, FileChange> files_;
    std::optional<Opened<ProvinceTable>> provinces_;
    std::optional<Opened<HistoryTable>> history_;
    std::optional<Opened<CountryTable>> countries_;
    /// The last row of history.csv for each province and date.
    std::map<std::pair<ProvinceIndex, Date>, std::size_t> dated_rows_;
    std::map<std::string, std::size_t> new_countries_;
    std::optional<bool> has_start_owners_;
};

}  // namespace

std::vector<FileChange> edit_tables(const Reading& reading, const Wishes& wishes, Storage& storage) {
    std::vector<FileChange> changes = TableEditor(reading, wishes, storage).run();
    for (FileChange& change : changes) {
        if (!change.from.empty()) continue;
        // Nothing of a new table is old text.
        change.tidy();
        change.splices = {{0, 0, change.new_text()}};
        change.old_text.clear();
    }
    return changes;
}

}  // namespace mapbake
