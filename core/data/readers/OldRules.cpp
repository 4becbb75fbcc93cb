#include "core/data/readers/OldRules.h"

#include "core/data/readers/Cells.h"

#include <cmath>
#include <ranges>

namespace shiftlab {

void expandNominalAttributes(Table &table, ColumnUses &uses)
{
    const auto expands = [&](Index column) {
        return uses[column].role == FieldRole::Features && !table.columns[column].values.empty();
    };
    Indices sources; // The old column behind each new one.
    for (Index column = 0; column < table.width(); ++column)
        sources.insert(sources.end(), expands(column) ? table.columns[column].values.size() : 1,
                       column);
    if (std::ranges::none_of(sources, expands))
        return;

    Matrix numbers = allocateFeatures(table.size(), std::ssize(sources));
    std::vector<TableColumn> columns;
    ColumnUses newUses;
    for (Index i = 0; i < std::ssize(sources); ++i) {
        const TableColumn &source = table.columns[sources[i]];
        newUses.push_back(uses[sources[i]]);
        if (!expands(sources[i])) {
            numbers.col(i) = table.numbers.col(sources[i]);
            columns.push_back(source);
            continue;
        }
        const std::string &value =
            source.values[i - (std::ranges::lower_bound(sources, sources[i]) - sources.begin())];
        columns.push_back({.name = source.name + '=' + value});
        const std::string cell = guarded(value);
        for (Index row = 0; row < table.size(); ++row)
            numbers(row, i) =
                source.texts[row].empty() ? std::nan("") : double(source.texts[row] == cell);
    }
    table.numbers = std::move(numbers);
    table.columns = std::move(columns);
    uses = std::move(newUses);
}

void followColumnOrder(Samples &samples, const std::string &order)
{
    const std::string list = '+' + order + '+';
    std::map<std::size_t, Index> byPlace;
    for (const Column &column : samples.columns) {
        const std::size_t place = list.find('+' + column.name + '+');
        if (place == std::string::npos || !byPlace.emplace(place, byPlace.size()).second)
            return;
    }
    const auto sources = std::views::values(byPlace) | std::ranges::to<Indices>();
    if (sources.empty())
        return;
    for (auto row : samples.features.rowwise())
        row = RowVector(row(sources));
    std::vector<Column> columns;
    for (const Index source : sources)
        columns.push_back(samples.columns[source]);
    samples.columns = std::move(columns);
}

} // namespace shiftlab
