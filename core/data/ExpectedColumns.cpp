#include "core/data/ExpectedColumns.h"

namespace shiftlab {
namespace {

/// ASCII's record and unit separators, since a heading may hold a tab or a line break.
constexpr char columnEnd = '\x1e';
constexpr char fieldEnd = '\x1f';

} // namespace

std::string encodeExpected(const std::vector<Column> &columns)
{
    std::string option;
    for (const Column &column : columns) {
        option +=
            nameOf(column.type) + fieldEnd + column.dateFormat + fieldEnd + column.name + columnEnd;
    }
    return option;
}

std::vector<Column> decodeExpected(std::string_view option)
{
    std::vector<Column> columns;
    for (const std::string_view entry : split(option, columnEnd)) {
        if (const auto fields = split(entry, fieldEnd); fields.size() == 3) {
            columns.push_back({.name = std::string(fields[2]),
                               .type = parseChoice<ColumnType>(fields[0], "a column's type"),
                               .dateFormat = std::string(fields[1])});
        }
    }
    return columns;
}

} // namespace shiftlab
