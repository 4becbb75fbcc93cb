#include "core/analysis/ReviewOrder.h"

#include "core/data/NameIndex.h"

#include <ranges>

namespace shiftlab {

namespace {

Indices rowsInScope(const ReviewedSamples &samples, const Labelling &labelling,
                    const ReviewFilter &filter)
{
    const Index size = samples.dataset->size();
    Indices rows = filter.scope == ReviewScope::Suggested ? filter.suggested
                   : filter.scope == ReviewScope::Audit   ? labelling.audit
                   : filter.scope == ReviewScope::Selected
                       ? filter.selected
                       : std::views::iota(Index(0), size) | std::ranges::to<Indices>();
    std::erase_if(rows, [&](Index row) {
        const bool isLabelled = labelling.labels.contains(row);
        return row < 0 || row >= size
               || filter.scope == (isLabelled ? ReviewScope::Unlabelled : ReviewScope::Labelled);
    });
    return rows;
}

class Search
{
public:
    Search(const Dataset &dataset, std::string_view text)
        : m_dataset(dataset), m_text(lowerCase(trimmed(text)))
    {
        for (const auto [position, column] : std::views::enumerate(dataset.columns)) {
            for (const auto [code, name] : std::views::enumerate(column.categories)) {
                if (isIn(name))
                    m_cells.emplace_back(position, double(code));
            }
        }
    }

    bool finds(Index row, std::string_view className) const
    {
        const auto holds = [&](const auto &cell) {
            return m_dataset.features(row, cell.first) == cell.second;
        };
        return m_text.empty() || isIn(className) || std::to_string(m_dataset.fileRow(row)) == m_text
               || (!m_dataset.sampleNames.empty() && isIn(m_dataset.sampleNames[row]))
               || std::ranges::any_of(m_cells, holds);
    }

private:
    bool isIn(std::string_view text) const { return lowerCase(text).contains(m_text); }

    const Dataset &m_dataset;
    std::string m_text;
    std::vector<std::pair<Index, double>> m_cells; ///< The categories that match, by column.
};

void sortRows(const ReviewedSamples &samples, ReviewSort sort, Indices &rows)
{
    const std::vector<float> &scores =
        sort == ReviewSort::Disagreement ? samples.disagreement : samples.unfamiliarity;
    // Doubt also breaks the ties of the other two.
    std::vector<std::tuple<float, float, Index>> keyed;
    keyed.reserve(rows.size());
    for (const Index row : rows)
        keyed.emplace_back(sort == ReviewSort::Doubt || scores.empty() ? 0 : -scores[row],
                           samples.outcome->predictions.confidence(row), row);
    std::ranges::sort(keyed);
    std::ranges::copy(keyed | std::views::elements<2>, rows.begin());
}

} // namespace

std::string_view ReviewedSamples::predictedClass(Index row) const
{
    const int label = outcome->predictions.labels[row];
    return label == noLabel ? std::string_view() : outcome->classNames[label];
}

Indices rowsToReview(const ReviewedSamples &samples, const Labelling &labelling,
                     const ReviewFilter &filter)
{
    Indices rows = rowsInScope(samples, labelling, filter);
    const Search search(*samples.dataset, filter.search);
    std::erase_if(rows, [&](Index row) {
        const auto label = labelling.labels.find(row);
        const std::string_view className =
            label != labelling.labels.end() ? label->second : samples.predictedClass(row);
        return (!filter.className.empty() && className != filter.className)
               || !search.finds(row, className);
    });
    const bool hasOwnOrder =
        filter.scope == ReviewScope::Suggested || filter.scope == ReviewScope::Audit;
    if (!hasOwnOrder && filter.sort != ReviewSort::File)
        sortRows(samples, filter.sort, rows);
    return rows;
}

} // namespace shiftlab
