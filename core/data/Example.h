#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// Two domains of letters that the program draws: upright print, and slanted strokes on hatched,
/// grainy paper. These names stand wherever a path does.
inline constexpr std::string_view exampleSource = "example:printed";
inline constexpr std::string_view exampleTarget = "example:sketched";

/// More sketched letters, as a user would have them: without labels, with some letters rare, and
/// with two that the source lacks.
inline constexpr std::string_view exampleInbox = "example:inbox";

/// Sketched digits, as a new task for features that were learnt on letters: five of each, and 60.
inline constexpr std::string_view exampleFewDigits = "example:few-digits";
inline constexpr std::string_view exampleDigits = "example:digits";

bool isExample(const Path &path);

/// The same pictures each time, with their gradient histograms as features.
Dataset drawExample(const Path &path);

} // namespace shiftlab
