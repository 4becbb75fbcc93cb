#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// k-means by Lloyd's iterations, starting from the given centres (k x d). It ends when no row
/// changes its cluster. A centre that loses all its rows stays where it is.
Matrix clusterCentres(const MatrixView &rows, Matrix centres, const std::stop_token &stop,
                      int mostIterations = 30);

} // namespace shiftlab
