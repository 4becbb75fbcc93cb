#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// Two domains of letters that the program draws: upright print, and slanted strokes on hatched,
/// grainy paper. These names stand wherever a path does.
inline constexpr std::string_view exampleSource = "example:printed";
inline constexpr std::string_view exampleTarget = "example:sketched";

bool isExample(const Path &path);

/// The same pictures each time, with their gradient histograms as features.
Dataset drawExample(const Path &path);

} // namespace shiftlab
