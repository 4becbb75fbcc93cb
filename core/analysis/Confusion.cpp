#include "core/analysis/Confusion.h"

namespace shiftlab {

Confusion::Confusion(const Classified &outcome)
{
    if (outcome.heldOut.truth.empty())
        return;
    m_classNames = outcome.classNames;
    std::ranges::sort(m_classNames, naturalLess);
    m_classSizes.resize(m_classNames.size());
    Labels places;
    for (const std::string &name : outcome.classNames)
        places.push_back(int(std::ranges::find(m_classNames, name) - m_classNames.begin()));

    const Labels truth = outcome.heldOut.scoredTruth();
    for (Index row = 0; row < std::ssize(truth); ++row) {
        if (truth[row] == noLabel)
            continue;
        m_cells[{places[truth[row]], places[outcome.predictions.labels[row]]}].push_back(row);
        ++m_classSizes[places[truth[row]]];
    }
}

Index Confusion::count(int truth, int predicted) const
{
    const auto cell = m_cells.find({truth, predicted});
    return cell == m_cells.end() ? 0 : std::ssize(cell->second);
}

std::optional<double> Confusion::accuracyOf(const std::string &className) const
{
    const auto place = int(std::ranges::find(m_classNames, className) - m_classNames.begin());
    if (place == std::ssize(m_classNames) || classSize(place) == 0)
        return std::nullopt;
    return 100 * double(count(place, place)) / double(classSize(place));
}

} // namespace shiftlab
