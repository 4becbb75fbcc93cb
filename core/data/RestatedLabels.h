#pragma once

#include "core/data/Dataset.h"

namespace shiftlab {

/// Sets Column::restatesLabels, with a note, where a column is the labels in another form: a code
/// or a name for each class, or one of a set of one-hot columns. `exempt` lists columns to spare.
void markRestatedLabels(Dataset &dataset, const Indices &exempt);

} // namespace shiftlab
