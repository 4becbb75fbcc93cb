#pragma once

#include "core/model/ColumnMatch.h"

namespace shiftlab {

/// What several datasets are called together: "a + b".
std::string pooledName(const Strings &names);

/// The datasets one under another, with the columns that they share and the categories and classes
/// of all, matched by name. Throws an InputError if they share too little.
Dataset pooled(const Datasets &datasets);

} // namespace shiftlab
