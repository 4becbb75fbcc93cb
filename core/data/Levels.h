#pragma once

#include "core/data/ReadOptions.h"
#include "core/data/TextColumn.h"

namespace shiftlab {

/// The distinct classes or categories of a column, each of which may have several spellings.
struct Levels
{
    Strings names;               ///< In natural order, numbers first.
    std::vector<int> ofSpelling; ///< An index into `names` for each spelling; noLabel for a gap.
    Strings merged;              ///< Such as "'Cat' as 'cat'", for each spelling in another case.
};

/// Outer spaces never matter, nor does case unless the options say so. Spellings of a whole number
/// (3, 3.0) are one level, but 1.1 and 1.10 are two. The commonest spelling names a level.
/// `spellings` stands in for column.distinct(); an empty one, or NaN, is a gap.
Levels levelsOf(const TextColumn &column, const Strings &spellings, const ReadOptions &options);

} // namespace shiftlab
