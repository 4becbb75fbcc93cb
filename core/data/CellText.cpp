#include "core/data/CellText.h"

#include "core/data/Dates.h"

#include <cmath>

namespace shiftlab {

std::string cellText(const Column &column, double value)
{
    if (std::isnan(value))
        return {};
    if (column.type == ColumnType::Date)
        return formatDate(value, column.dateFormat);
    const bool named = value >= 0 && value < double(column.categories.size());
    return named ? column.categories[std::size_t(value)] : formatReal(value);
}

const Column &columnOf(const Dataset &dataset, Index column)
{
    static const Column plain;
    return dataset.columns.empty() ? plain : dataset.columns[column];
}

std::string columnTitle(const Dataset &dataset, Index column)
{
    const std::string &name = columnOf(dataset, column).name;
    return name.empty() ? std::to_string(column + 1) : name;
}

Strings columnNames(const std::vector<Column> &columns)
{
    Strings all;
    for (const Column &column : columns) {
        if (column.name.empty())
            return {};
        all.push_back(column.name);
    }
    return all;
}

bool holdsOnlyNumbers(const std::vector<Column> &columns)
{
    return std::ranges::all_of(
        columns, [](const Column &column) { return column.type == ColumnType::Number; });
}

} // namespace shiftlab
