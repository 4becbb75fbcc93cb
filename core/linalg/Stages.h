#pragma once

#include "core/linalg/Transform.h"

#include <optional>

namespace shiftlab {

/// Replaces the rows with their images under the stage.
void applyStage(const Stage &stage, Matrix &rows);

/// The width of the output, or nothing if the arrays of the stage do not fit rows of this width.
std::optional<Index> widthAfter(const Stage &stage, Index width);

/// Whether every stage has its arrays.
bool isWhole(const Transform &transform);

/// Whether the transform is whole, and takes rows of the one width to rows of the other.
bool mapsWidths(const Transform &transform, Index from, Index to);

} // namespace shiftlab
