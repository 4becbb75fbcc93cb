#pragma once

#include "core/base/Matrix.h"

namespace shiftlab {

/// Keeps the labels of the surest `share` of each class's rows, rounded up, and gives the other
/// rows noLabel. Among equally sure rows, the first are kept.
Labels surestLabels(Labels labels, const Vector &sureness, int classCount, double share);

} // namespace shiftlab
