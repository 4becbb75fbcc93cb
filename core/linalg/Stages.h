#pragma once

#include "core/linalg/Transform.h"

#include <optional>

namespace shiftlab {

/// In place.
void applyStage(const Stage &stage, Matrix &rows);

/// Nothing if the stage's arrays do not fit rows of this width.
std::optional<Index> widthAfter(const Stage &stage, Index width);

} // namespace shiftlab
