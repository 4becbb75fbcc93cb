#pragma once

#include "core/linalg/Transform.h"
#include "core/model/ColumnEncoder.h"
#include "core/model/ColumnSummary.h"

namespace shiftlab {

/// The map that puts a dataset's encoded columns on one scale: all are centred, and numbers and
/// dates get a variance of 1. Indicators keep their size, so that a rare category is not blown up.
/// It has no stages if the columns seem to share a unit, as pixels, counts and a network's features
/// do: their differences in spread are then information.
Transform commonScaleOf(const Dataset &dataset, const ColumnSummary &summary,
                        const ColumnEncoder &encoder);

} // namespace shiftlab
