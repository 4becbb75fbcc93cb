#include "core/data/SharedRows.h"

#include "core/base/Hash.h"
#include "core/base/Threads.h"
#include "core/data/CellText.h"
#include "core/data/NameIndex.h"

#include <cmath>
#include <numeric>
#include <ranges>

namespace shiftlab {
namespace {

/// The hash of each row, ascending, with the row.
using RowHashes = std::vector<std::pair<std::uint64_t, Index>>;

/// For each category of the chosen columns, a number that stands for its name in any dataset.
std::vector<std::vector<double>> categoryCodes(const Dataset &dataset, const Indices &columns)
{
    std::vector<std::vector<double>> codes(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Column &column = columnOf(dataset, columns[i]);
        for (std::size_t k = 0; column.type == ColumnType::Category && k < column.categories.size();
             ++k)
            codes[i].push_back(double(hashOf(nameKey(column.categories[k]))));
    }
    return codes;
}

RowHashes hashRows(const Dataset &dataset, const Indices &columns, const std::stop_token &stop)
{
    const auto codes = categoryCodes(dataset, columns);
    const bool asStored = std::ssize(columns) == dataset.width() && std::ranges::is_sorted(columns)
                          && std::ranges::all_of(codes, &std::vector<double>::empty);
    RowHashes hashes(dataset.size());
    const auto hashBlock = [&](Index first, Index size) {
        std::vector<double> gathered(columns.size());
        for (Index row = first; row < first + size; ++row) {
            for (std::size_t i = 0; !asStored && i < columns.size(); ++i) {
                const double value = dataset.features(row, columns[i]);
                gathered[i] =
                    codes[i].empty() || std::isnan(value) ? value : codes[i].at(std::size_t(value));
            }
            const std::span values(asStored ? dataset.features.row(row).data() : gathered.data(),
                                   columns.size());
            const bool blank =
                std::ranges::none_of(values, [](double value) { return std::abs(value) > 0; });
            hashes[row] = {hashOf(bytesOf(values)), blank ? -1 : row};
        }
    };
    forEachBlock(dataset.size(), 1024, hashBlock, stop);
    std::erase_if(hashes, [](const auto &entry) { return entry.second < 0; });
    std::ranges::sort(hashes);
    return hashes;
}

/// Returns how many it removed.
Index removeRepeats(RowHashes &hashes)
{
    const auto repeats = std::ranges::unique(hashes, {}, &RowHashes::value_type::first);
    const Index count = std::ssize(repeats);
    hashes.erase(repeats.begin(), repeats.end());
    return count;
}

Indices allColumnsOf(const Dataset &dataset)
{
    Indices columns(dataset.width());
    std::ranges::iota(columns, 0);
    return columns;
}

std::array<Indices, 2> sharedColumns(const Dataset &first, const Dataset &second)
{
    const Strings firstNames = columnNames(first.columns);
    const Strings secondNames = columnNames(second.columns);
    std::array<Indices, 2> columns;
    if (firstNames.empty() || secondNames.empty())
        return first.width() == second.width()
                   ? std::array{allColumnsOf(first), allColumnsOf(second)}
                   : columns;
    const auto matches = matchNames(firstNames, secondNames);
    for (Index column = 0; column < first.width(); ++column) {
        if (matches[column]) {
            columns[0].push_back(column);
            columns[1].push_back(*matches[column]);
        }
    }
    return columns;
}

} // namespace

std::vector<RowPair> rowsInBoth(const Dataset &first, const Dataset &second,
                                const std::stop_token &stop)
{
    const auto [firstColumns, secondColumns] = sharedColumns(first, second);
    RowHashes firstRows = hashRows(first, firstColumns, stop);
    const RowHashes secondRows = hashRows(second, secondColumns, stop);
    removeRepeats(firstRows);
    std::vector<RowPair> pairs;
    auto copy = secondRows.begin();
    for (const auto &[hash, row] : firstRows) {
        while (copy != secondRows.end() && copy->first < hash)
            ++copy;
        if (copy != secondRows.end() && copy->first == hash)
            pairs.emplace_back(row, copy->second);
    }
    std::ranges::sort(pairs);
    return pairs;
}

Indices rowsWithCopies(const Dataset &dataset, const std::stop_token &stop)
{
    const RowHashes hashes = hashRows(dataset, allColumnsOf(dataset), stop);
    const auto areEqual = [](const auto &a, const auto &b) { return a.first == b.first; };
    Indices rows;
    for (const auto equal : hashes | std::views::chunk_by(areEqual)) {
        if (equal.size() > 1)
            rows.append_range(equal | std::views::values);
    }
    std::ranges::sort(rows);
    return rows;
}

Index countRepeatedRows(const Dataset &dataset, const std::stop_token &stop)
{
    RowHashes hashes = hashRows(dataset, allColumnsOf(dataset), stop);
    return removeRepeats(hashes);
}

} // namespace shiftlab
