#include "core/data/readers/Table.h"

#include "core/data/CellText.h"

namespace shiftlab {

Strings Table::header() const
{
    Strings headings;
    for (const TableColumn &column : columns)
        headings.push_back(column.name);
    return headings;
}

TextColumn Table::textsOf(Index column) const
{
    if (columns[column].holdsText())
        return columns[column].texts;
    const Column kind{.type = columns[column].type.value_or(ColumnType::Number)};
    TextColumn texts;
    texts.reserve(size());
    for (const double value : numbers.col(column))
        texts.add(cellText(kind, value));
    return texts;
}

std::string Table::titleOf(Index column) const
{
    return columns[column].name.empty() ? std::to_string(column + 1) : columns[column].name;
}

std::string Table::describe(Index column) const
{
    const std::string &name = columns[column].name;
    return fmt::format("column {}{}", column + 1, name.empty() ? "" : " (" + name + ')');
}

std::string Table::describe(Index row, Index column) const
{
    return fmt::format("row {}{}, {}", row + 1,
                       lines.empty() ? "" : fmt::format(" (line {})", lines[row]),
                       describe(column));
}

Indices spreadRows(Index rows, Index count)
{
    Indices spread(std::min(rows, count));
    for (Index i = 0; i < std::ssize(spread); ++i)
        spread[i] = i * (rows - 1) / std::max<Index>(std::ssize(spread) - 1, 1);
    return spread;
}

} // namespace shiftlab
