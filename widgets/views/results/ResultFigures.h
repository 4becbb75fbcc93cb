#pragma once

#include "core/analysis/Confusion.h"
#include "core/analysis/Summary.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

struct ScoredRun
{
    QString title;
    double accuracy = 0;
    Index samples = 0; ///< Those that were scored.
    Confusion confusion;
};

/// A matrix a run. A cell's hotspot holds the run's index, the true class and the predicted one.
Content confusionContent(const std::vector<ScoredRun> &runs,
                         std::optional<std::array<int, 3>> marked, const QString &caption);

/// Each pair is a run and its control.
Content gainContent(const std::vector<std::pair<ScoredRun, ScoredRun>> &pairs,
                    const QString &caption);

} // namespace shiftlab
