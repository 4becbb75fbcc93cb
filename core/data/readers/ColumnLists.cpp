#include "core/data/readers/ColumnLists.h"

#include "core/data/CellText.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace shiftlab {
namespace {

constexpr auto nameLists = names("feature_names", "featurenames", "feature_name", "columns",
                                 "column_names", "colnames", "var_names", "genes", "gene_names");

Strings listFor(ArrayFile &file, std::string_view variable, Index width)
{
    for (const ArrayInfo &array : file.arrays()) {
        if (lowerCase(array.name) == variable && array.isText && array.unusable.empty()
            && array.size() == width)
            return file.readText(array);
    }
    return {};
}

/// `values` is a JSON list of the categories, or of the date format alone.
void describe(Column &column, const std::string &type, const std::string &values)
{
    column.type = parseChoice<ColumnType>(type, "an entry of feature_types");
    const auto list = nlohmann::json::parse(values, nullptr, false);
    if (!list.is_array() || !std::ranges::all_of(list, &nlohmann::json::is_string))
        throw InputError("an entry of feature_values is not a JSON list of strings");
    if (column.type == ColumnType::Date)
        column.dateFormat = list.empty() ? "" : list.front().get<std::string>();
    else if (column.type != ColumnType::Number)
        column.categories = list.get<Strings>();
}

void requireValidCodes(const Column &column, const Matrix &features, Index index)
{
    if (column.type != ColumnType::Category && column.type != ColumnType::YesNo)
        return;
    const auto isValid = [&](double code) {
        return std::isnan(code)
               || (code >= 0 && code < double(column.categories.size())
                   && code == std::round(code));
    };
    if (!std::ranges::all_of(features.col(index), isValid)
        || (column.type == ColumnType::YesNo && column.categories.size() != 2))
        throw InputError("column {} holds a code that feature_values does not list", index + 1);
}

} // namespace

std::vector<std::pair<std::string, Strings>> columnLists(const std::vector<Column> &columns)
{
    std::vector<std::pair<std::string, Strings>> lists{{"feature_names", columnNames(columns)}};
    if (holdsOnlyNumbers(columns))
        return lists;
    Strings types;
    Strings values;
    for (const Column &column : columns) {
        types.push_back(nameOf(column.type));
        const nlohmann::json list(column.type == ColumnType::Date ? Strings{column.dateFormat}
                                                                  : column.categories);
        values.push_back(list.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
    lists.emplace_back("feature_types", types);
    lists.emplace_back("feature_values", values);
    return lists;
}

std::vector<Column> readColumnLists(ArrayFile &file, const Matrix &features)
{
    std::vector<Column> columns;
    for (std::size_t i = 0; i < nameLists.size() && columns.empty(); ++i) {
        for (const std::string &name : listFor(file, nameLists[i], features.cols()))
            columns.push_back({name});
    }
    makeNamesDistinct(columns);
    const Strings types = listFor(file, "feature_types", features.cols());
    const Strings values = listFor(file, "feature_values", features.cols());
    for (Index i = 0; i < std::ssize(types) && !values.empty(); ++i) {
        columns.resize(types.size());
        describe(columns[i], types[i], values[i]);
        requireValidCodes(columns[i], features, i);
    }
    return columns;
}

bool describesColumns(std::string_view variable)
{
    return std::ranges::contains(nameLists, lowerCase(variable));
}

} // namespace shiftlab
