#pragma once

#include "core/analysis/CovarianceShift.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

/// "Log-Euclidean".
QString titleOf(SpdMetric metric);

/// A row of ellipsoids for each geodesic, beside the cone of 2 x 2 matrices with the paths in it.
Content pathsContent(const std::shared_ptr<const ShownGeodesics> &paths, double t,
                     const QString &caption);

} // namespace shiftlab
