#pragma once

#include "core/kinds/adaptation/Adaptation.h"

namespace shiftlab {

/// The labels that the user has given to one dataset.
struct Labelling
{
    GivenLabels labels;
    /// Rows that were drawn at random to measure accuracy, in ascending order. Their labels are
    /// among `labels`, and no method ever sees them.
    Indices audit;

    bool isAudited(Index row) const { return std::ranges::binary_search(audit, row); }
    /// The labels that methods may learn from.
    GivenLabels forTraining() const;
    GivenLabels forAudit() const;

    /// Draws so many more of a dataset's rows for the audit, among those that have no label yet,
    /// and returns them.
    Indices extendAudit(Index datasetSize, Index count);

    bool operator==(const Labelling &) const = default;
};

/// The labels that a dataset's own file has.
GivenLabels labelsInFile(const Dataset &dataset);

} // namespace shiftlab
