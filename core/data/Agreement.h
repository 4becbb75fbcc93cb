#pragma once

#include "core/data/Dataset.h"

// A reader guesses a column's role from one file, and two files of one study can suggest different
// things: without its labels, a table's only column of words looks like them.
namespace shiftlab {

/// `origin`, set to read the columns that `known` names as features of those types. They are then
/// never taken for labels or names, or left out, unless the origin's own options say so.
DatasetOrigin expecting(DatasetOrigin origin, const std::vector<Column> &known);

/// How to read `dataset` again, if its guesses disagree with the way that `guide` was read.
std::optional<DatasetOrigin> agreeingOrigin(const Dataset &dataset, const Dataset &guide);

} // namespace shiftlab
