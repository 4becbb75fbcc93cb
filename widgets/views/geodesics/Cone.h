#pragma once

#include "core/analysis/CovarianceShift.h"
#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

/// The cone of positive definite [a b; b c], in the coordinates (a - c) / 2, b and, upward,
/// (a + c) / 2. It holds the geodesics, each marked at t, and the path that training took, and
/// the view is framed on them.
void drawCone(Canvas &canvas, QRectF area, const ShownGeodesics &paths, double t);

} // namespace shiftlab
