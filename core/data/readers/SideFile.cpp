#include "core/data/readers/SideFile.h"

#include "core/base/FileErrors.h"
#include "core/data/NameIndex.h"
#include "core/data/images/ImageListing.h"
#include "core/data/readers/Cells.h"
#include "core/data/readers/ColumnRoles.h"
#include "core/data/readers/Formats.h"

#include <cmath>
#include <ranges>

namespace shiftlab {
namespace {

using Rows = std::vector<Strings>;

Strings listInArrays(ArrayFile &file, FieldRole role, const std::string &chosen, Index samples)
{
    Arrays lists = chosen.empty() ? file.arrays() : Arrays{file.named(chosen)};
    std::erase_if(lists, [](const ArrayInfo &a) { return !a.unusable.empty(); });
    if (std::ranges::any_of(lists, &ArrayInfo::isVector))
        std::erase_if(lists, std::not_fn(&ArrayInfo::isVector));
    if (lists.size() > 1)
        std::erase_if(lists, [&](const ArrayInfo &a) { return a.meaning.role != role; });
    if (lists.size() != 1)
        throw InputError("it must hold one list, and it holds {}", listed(file.arrays()));
    const ArrayInfo &list = lists.front();
    const bool oneHot =
        role == FieldRole::Labels && !list.isText && !list.isVector() && list.size() != samples;
    return oneHot ? file.readOneHot(list, samples) : file.readList(list);
}

/// Puts values that are listed by name in the order of `wanted`.
Strings inOrderOf(const TextColumn &wanted, const Strings &names, const Strings &values)
{
    const auto isListed = [&](Index row) { return wanted[row] == names[row]; };
    if (wanted.empty() || names.empty()
        || (wanted.size() == std::ssize(names)
            && std::ranges::all_of(std::views::iota(Index(0), wanted.size()), isListed)))
        return values;
    TextColumn seen;
    for (const std::string &name : names) {
        if (!seen.add(name))
            throw InputError("it lists the sample {} twice", excerpt(name));
    }
    const NameIndex index(names);
    Strings ordered;
    for (Index row = 0; row < wanted.size(); ++row) {
        const auto found = index.find(wanted[row]);
        if (!found)
            throw InputError("it does not list the sample {}", excerpt(wanted[row]));
        ordered.push_back(values[*found]);
    }
    return ordered;
}

/// The cells of each line. A single line may hold the entries of all the samples.
Rows rowsIn(const TextFile &file, Index samples)
{
    const TextLines lines = file.records();
    if (lines.empty())
        throw InputError("the file is empty");
    const std::string_view last = lines.back().text;
    const auto gap = last.find_first_of(last.contains('\t')  ? "\t"
                                        : last.contains(';') ? ";"
                                                             : ",");
    const bool oneLine = lines.size() == 1 && samples > 1;
    const auto words = split(last, ' ');
    const bool numbers =
        std::ranges::all_of(words, [](auto word) { return parseReal(word).has_value(); });
    const Dialect dialect{gap != std::string_view::npos                 ? last[gap]
                          : oneLine || numbers || isImageListLine(last) ? ' '
                                                                        : '\n'};
    Rows rows;
    for (const TextLine &line : lines) {
        requireUtf8(line.text, line.number);
        rows.push_back(cellsOf(line.text, dialect));
    }
    if (!oneLine)
        return rows;
    return rows.front()
           | std::views::transform([](const std::string &cell) { return Strings{cell}; })
           | std::ranges::to<Rows>();
}

Rows rowsIn(const Table &table)
{
    Rows rows(table.size() + 1);
    rows.front() = table.header();
    for (Index column = 0; column < table.width(); ++column) {
        const TextColumn texts = table.textsOf(column);
        for (Index row = 0; row < table.size(); ++row)
            rows[row + 1].push_back(texts[row]);
    }
    return rows;
}

/// The rows of a file that openArrayFile() does not take.
Rows rowsIn(const Path &path, const ReadOptions &options, Index samples)
{
    if (isParquetFile(path))
        return rowsIn(readParquet(path, {}));
    return rowsIn(*openTextFile(path, {.encoding = options.encoding}), samples);
}

bool isMark(const std::string &cell)
{
    const double mark = numberInCell(cell, '.').value_or(-1);
    return mark == 0 || mark == 1;
}

/// The rows, cut down to the columns that hold 0 and 1 nearly throughout.
Rows markColumns(const Rows &rows, std::size_t skipped)
{
    Rows marks(rows.size());
    for (std::size_t column = 0; column < rows.back().size(); ++column) {
        const auto cellOf = [&](const Strings &row) {
            return column < row.size() ? row[column] : "";
        };
        const auto lower = rows | std::views::drop(rows.size() / 2);
        if (column == skipped
            || 10 * std::ranges::count_if(lower, isMark, cellOf) < 9 * std::ssize(lower))
            continue;
        for (std::size_t row = 0; row < rows.size(); ++row)
            marks[row].push_back(cellOf(rows[row]));
    }
    return marks;
}

/// The headings of one-hot columns, from the lines above them, or else their numbers from 0.
Strings classesAbove(std::span<const Strings> lines, std::size_t count)
{
    Strings classes(count);
    std::ranges::generate(classes, [i = 0]() mutable { return std::to_string(i++); });
    for (const Strings &line : lines) {
        if (!std::ranges::contains(line, "") && TextColumn(line).distinct().size() == count)
            classes = line;
    }
    // pandas writes the headings as label_cat and label_dog.
    const std::string prefix = classes.front().substr(0, classes.front().find('_') + 1);
    if (std::ranges::all_of(classes, [&](const auto &name) { return name.starts_with(prefix); })) {
        for (std::string &name : classes)
            name.erase(0, prefix.size());
    }
    return classes;
}

/// The class of each row, if the table has one-hot columns. A row of zeros has no class.
std::optional<Strings> oneHotClasses(const Rows &rows, std::size_t nameColumn, Index samples)
{
    const Rows marks = markColumns(rows, nameColumn);
    if (marks.back().size() < 2)
        return std::nullopt;
    auto first = std::ranges::find_if(
        marks, [](const Strings &row) { return std::ranges::any_of(row, isMark); });
    // A header may be 0,1,2 too.
    if (marks.end() - first == samples + 1 && *first == classesAbove({}, first->size()))
        ++first;
    const Strings classes = classesAbove({marks.begin(), first}, marks.back().size());
    const auto isOne = [](const std::string &cell) { return numberInCell(cell, '.') == 1; };
    Strings labels;
    for (const Strings &row : std::span(first, marks.end())) {
        if (!std::ranges::all_of(row, isMark) || std::ranges::count_if(row, isOne) > 1) {
            throw InputError("row {} {}; if one column holds the labels, add labels=NAME",
                             labels.size() + 1,
                             std::ranges::all_of(row, isMark) ? "marks several classes"
                                                              : "is not one-hot as the others are");
        }
        const auto marked = std::ranges::find_if(row, isOne);
        labels.push_back(marked == row.end() ? "" : classes[marked - row.begin()]);
    }
    return labels;
}

/// The rows of a side file, and which of their cells matter.
class SideTable
{
public:
    SideTable(Rows rows, FieldRole role, const std::string &chosen, const std::string &key,
              Index samples)
        : m_rows(std::move(rows)), m_role(role), m_samples(samples)
    {
        const auto isHeader = [&](const Strings &row) {
            return std::ranges::any_of(row, [&](const std::string &cell) {
                const FieldName name = parseFieldName(cell);
                return (name.role == role && name.qualifier.empty() && cell.size() > 1)
                       || (!key.empty() && nameKey(cell) == nameKey(key));
            });
        };
        // Only the lines beyond the number of samples can be titles.
        const Index spare = std::max<Index>(std::ssize(m_rows) - samples, 0);
        const auto top = m_rows | std::views::take(spare);
        if (const auto found = std::ranges::find_last_if(top, isHeader); !found.empty())
            m_rows.erase(m_rows.begin(), found.begin());
        m_hasHeader = !chosen.empty() || spare == 1 || isHeader(m_rows.front());

        std::vector<TableColumn> columns;
        for (const std::string &heading : m_rows.front())
            columns.push_back({m_hasHeader ? heading : ""});
        ReadOptions options{.names = key};
        (role == FieldRole::Labels ? options.labels : options.names) = chosen;
        const ColumnUses uses = namedUses(columns, options);
        m_nameColumn = columnWithRole(uses, FieldRole::Names);
        m_column = columnWithRole(uses, role);
    }

    /// Each row's class, if the table is one-hot.
    std::optional<Strings> oneHot(const TextColumn &wanted) const
    {
        if (m_role != FieldRole::Labels || m_column)
            return std::nullopt;
        auto classes = oneHotClasses(m_rows, m_nameColumn.value_or(-1), m_samples);
        if (!classes || !m_nameColumn)
            return classes;
        return inOrderOf(wanted, cellsIn(*m_nameColumn, m_rows.size() - classes->size(), unguarded),
                         *classes);
    }

    Strings values(const TextColumn &wanted) const
    {
        const Strings &header = m_rows.front();
        const Index nameColumn = m_nameColumn.value_or(0);
        const Index last = std::ssize(header) - 1;
        const Index column =
            m_role == FieldRole::Names
                ? nameColumn
                : m_column.value_or(nameColumn == last && last > 0 ? last - 1 : last);
        const auto classIn = [](const std::string &cell) { return classInCell(cell, '.'); };
        // A first line that looks like one of the labels is not a header.
        const bool hasHeader =
            m_hasHeader
            && !(m_role == FieldRole::Labels && header[column] != "0"
                 && std::ranges::contains(cellsIn(column, 1, classIn), header[column]));
        const std::size_t first = hasHeader ? 1 : 0;
        return inOrderOf(wanted,
                         nameColumn == column ? Strings() : cellsIn(nameColumn, first, unguarded),
                         cellsIn(column, first, classIn));
    }

private:
    Strings cellsIn(Index column, std::size_t firstRow, const auto &respell) const
    {
        Strings cells;
        for (const Strings &row : m_rows | std::views::drop(firstRow))
            cells.push_back(respell(column < std::ssize(row) ? row[column] : ""));
        return cells;
    }

    Rows m_rows;
    FieldRole m_role;
    Index m_samples;
    bool m_hasHeader = false;
    std::optional<Index> m_nameColumn;
    std::optional<Index> m_column;
};

/// Whether the rows below the first have distinct ids in the column, as opposed to measurements.
bool holdsKeys(const Rows &rows, std::size_t header, std::size_t column)
{
    TextColumn seen;
    return std::ranges::all_of(rows | std::views::drop(header + 1), [&](const Strings &row) {
        const double number = column < row.size() ? parseReal(row[column]).value_or(0) : 0.5;
        return number == std::round(number) && seen.add(row[column]);
    });
}

} // namespace

Strings readSideFile(const Path &path, FieldRole role, const Samples &samples,
                     const ReadOptions &options, const std::string &key)
{
    requireReadableFile(path);
    const std::string &chosen = role == FieldRole::Labels ? options.labels : options.names;
    const Index size = samples.features.rows();
    return readingFile(path, [&] {
        if (const auto arrays = openArrayFile(path, options))
            return listInArrays(*arrays, role, chosen, size);
        const SideTable table(rowsIn(path, options, size), role, chosen, key, size);
        const TextColumn wanted = samples.keys.empty() ? TextColumn(samples.names) : samples.keys;
        const auto oneHot = options.hasOldRules() ? std::nullopt : table.oneHot(wanted);
        return oneHot ? *oneHot : table.values(wanted);
    });
}

std::string findSharedKey(const Strings &header, const ReadOptions &options)
{
    const Path path = options.labelFile;
    if (path.empty() || options.hasOldRules() || options.labels == noneOption)
        return {};
    requireReadableFile(path);
    const Rows rows = readingFile(
        path, [&] { return openArrayFile(path, options) ? Rows() : rowsIn(path, options, 0); });
    constexpr std::size_t mostTitles = 10;
    const NameIndex index(header);
    Strings keys;
    for (std::size_t line = 0; line < std::min(rows.size(), mostTitles) && keys.empty(); ++line) {
        for (std::size_t column = 0; rows[line].size() > 1 && column < rows[line].size();
             ++column) {
            const std::string &heading = rows[line][column];
            const FieldName name = parseFieldName(heading);
            const bool isLabels = nameKey(heading) == nameKey(options.labels)
                                  || (name.role == FieldRole::Labels && name.qualifier.empty());
            if (const auto found = index.find(heading);
                found && !isLabels && !parseReal(heading) && holdsKeys(rows, line, column))
                keys.insert(name.role == FieldRole::Names ? keys.begin() : keys.end(),
                            header[*found]);
        }
    }
    return keys.empty() ? "" : keys.front();
}

} // namespace shiftlab
