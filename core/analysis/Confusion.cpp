#include "core/analysis/Confusion.h"

namespace shiftlab {

Confusion::Confusion(const Classified &outcome)
{
    if (outcome.heldOut.truth.empty())
        return;
    // In an open set, the unknown classes and the rows with no prediction share a last class.
    const HeldOut &heldOut = outcome.heldOut;
    for (int label = 0; label < std::ssize(outcome.classNames) && !heldOut.isUnknown(label);
         ++label)
        m_classNames.push_back(outcome.classNames[label]);
    std::ranges::sort(m_classNames, naturalLess);
    const int unknown = int(m_classNames.size());
    Labels places;
    for (const std::string &name : outcome.classNames)
        places.push_back(int(std::ranges::find(m_classNames, name) - m_classNames.begin()));
    if (heldOut.knownClasses || std::ranges::contains(outcome.predictions.labels, noLabel))
        m_classNames.emplace_back("(unknown)");
    m_classSizes.resize(m_classNames.size());

    const Labels truth = heldOut.scoredTruth();
    for (Index row = 0; row < std::ssize(truth); ++row) {
        if (truth[row] == noLabel)
            continue;
        const int predicted = outcome.predictions.labels[row];
        m_cells[{places[truth[row]], predicted == noLabel ? unknown : places[predicted]}].push_back(
            row);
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
