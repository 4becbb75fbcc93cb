#include "core/model/Pooling.h"

#include "core/base/Hash.h"
#include "core/base/Memory.h"
#include "core/data/CellText.h"
#include "core/data/NameIndex.h"
#include "core/model/ColumnEncoder.h"

#include <ranges>

namespace shiftlab {

namespace {

class PooledImages final : public ImageSet
{
public:
    explicit PooledImages(const Datasets &datasets)
    {
        for (const Dataset *dataset : datasets)
            m_parts.push_back(dataset->images);
    }

    Index size() const override
    {
        return std::ranges::fold_left(m_parts | std::views::transform(&ImageSet::size), 0,
                                      std::plus());
    }

    Picture picture(Index row, int shorterSide) const override
    {
        auto part = m_parts.begin();
        for (; row >= (*part)->size(); ++part)
            row -= (*part)->size();
        return (*part)->picture(row, shorterSide);
    }

private:
    std::vector<std::shared_ptr<const ImageSet>> m_parts;
};

void addNewNames(Strings &known, const Strings &names)
{
    for (const auto &[name, match] : std::views::zip(names, matchNames(names, known))) {
        if (!match)
            known.push_back(name);
    }
}

/// A category if it is one in any dataset. It restates the labels if it does so in any.
Column pooledColumn(const Datasets &datasets, const Indices &positions)
{
    Column column = columnOf(*datasets.front(), positions.front());
    for (const auto &[dataset, position] : std::views::zip(datasets, positions)) {
        const Column &own = columnOf(*dataset, position);
        column.restatesLabels = column.restatesLabels || own.restatesLabels;
        if (column.type == ColumnType::Category || own.type == ColumnType::Category) {
            column.type = ColumnType::Category;
            addNewNames(column.categories, own.categories);
        }
    }
    return column;
}

void poolLabels(const Datasets &datasets, Dataset &pool)
{
    for (const Dataset *dataset : datasets)
        addNewNames(pool.classNames, dataset->classNames);
    std::ranges::stable_sort(pool.classNames, naturalLess);
    for (const Dataset *dataset : datasets) {
        const auto classes = matchNames(dataset->classNames, pool.classNames);
        for (Index row = 0; pool.hasLabels() && row < dataset->size(); ++row) {
            const bool labelled = !dataset->classOf(row).empty();
            pool.labels.push_back(labelled ? int(classes[dataset->labels[row]].value_or(noLabel))
                                           : noLabel);
        }
    }
}

} // namespace

std::string pooledName(const Strings &names)
{
    return joined(names, " + ");
}

Dataset pooled(const Datasets &datasets)
{
    const ColumnMatch match = requireMatchingColumns(datasets);
    const Dataset &first = *datasets.front();
    Dataset pool{.name = pooledName(datasets | std::views::transform(&Dataset::name)
                                    | std::ranges::to<Strings>()),
                 .origin = first.origin,
                 .representation = first.representation,
                 .notes = match.notes};
    pool.weightsHash = first.weightsHash;
    for (const Indices &positions : match.positions)
        pool.columns.push_back(pooledColumn(datasets, positions));

    const Index size =
        std::ranges::fold_left(datasets | std::views::transform(&Dataset::size), 0, std::plus());
    requireMemory(2 * 8 * double(size) * double(pool.columns.size()), "pooling the datasets");
    pool.features.resize(size, std::ssize(pool.columns));
    Index filled = 0;
    for (const auto [side, dataset] : std::views::enumerate(datasets)) {
        ColumnEncoder encoder{.unnamedWidth = dataset->width()};
        for (const auto &[column, positions] : std::views::zip(pool.columns, match.positions))
            encoder.inputs.push_back({column, positions[side]});
        pool.features.middleRows(filled, dataset->size()) = encoder.aligned(*dataset);
        filled += dataset->size();
        pool.sampleNames.append_range(dataset->sampleNames);
        pool.contentHash = hashOf(std::to_string(dataset->contentHash), pool.contentHash);
    }
    if (std::ssize(pool.sampleNames) != size)
        pool.sampleNames.clear();
    if (std::ranges::all_of(datasets,
                            [](const Dataset *dataset) { return dataset->images != nullptr; }))
        pool.images = std::make_shared<PooledImages>(datasets);
    poolLabels(datasets, pool);
    return pool;
}

} // namespace shiftlab
