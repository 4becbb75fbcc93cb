#pragma once

#include "core/base/Progress.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

/// One run's curves, finished or not.
struct Training
{
    QString title;
    QString method; ///< Only runs of one method share an axis, since only their losses are alike.
    std::vector<Curve> curves;
};

/// A chart for each term of each method. With `smooths`, a noisy curve is drawn as its moving
/// average over its faint steps.
Content trainingContent(const std::vector<Training> &trainings, bool logarithmic, bool smooths,
                        const QString &caption);

} // namespace shiftlab
