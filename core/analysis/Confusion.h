#pragma once

#include "core/kinds/Classified.h"

namespace shiftlab {

/// A run's scored target rows, by true and predicted class.
class Confusion
{
public:
    explicit Confusion(const Classified &outcome);

    /// In natural order; empty for an unlabelled target.
    const Strings &classNames() const { return m_classNames; }

    /// The ascending rows of the target's file in each cell (true, predicted) that has any.
    using Cells = std::map<std::pair<int, int>, Indices>;
    const Cells &cells() const { return m_cells; }

    Index count(int truth, int predicted) const;
    Index classSize(Index truth) const { return m_classSizes[truth]; }

    /// The percentage of that class that is right, if the target has any of it.
    std::optional<double> accuracyOf(const std::string &className) const;

private:
    Strings m_classNames;
    Indices m_classSizes;
    Cells m_cells;
};

} // namespace shiftlab
