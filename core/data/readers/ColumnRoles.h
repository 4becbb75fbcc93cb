#pragma once

#include "core/data/readers/FieldRole.h"
#include "core/data/readers/TableLayout.h"

namespace shiftlab {

/// What each column of a table is for; Unknown leaves it out.
using ColumnRoles = std::vector<FieldRole>;

/// The roles that the options give, then those that the names in the header give.
ColumnRoles namedRoles(const Strings &header, const ReadOptions &options,
                       std::vector<bool> &settled);

/// As namedRoles(), then by what the other columns hold. Guesses are added to the layout's notes.
ColumnRoles findColumnRoles(TableLayout &layout, const ReadOptions &options);

/// The columns of the labels, names and domains as options.
Parameters readingOf(const ColumnRoles &roles, const Strings &header);

} // namespace shiftlab
