#pragma once

#include "core/base/Matrix.h"

#include <stop_token>

namespace shiftlab {

/// k-means by Lloyd's iterations from the given centres; one that loses all its rows stays where
/// it is.
Matrix clusterCentres(const MatrixView &rows, Matrix centres, const std::stop_token &stop);

} // namespace shiftlab
