#pragma once

#include "core/base/TextFile.h"
#include "core/data/readers/Table.h"

// Orange declares each column's type and role, either in two more header lines or in a prefix to
// its heading, as in cD#kind.
namespace shiftlab {

struct OrangeHeader
{
    std::vector<TableColumn> columns;
    Separator separator = Separator::Tab;
};

/// If the lines below the header hold Orange's types and flags, it removes them from `lines` and
/// returns what they declare.
std::optional<OrangeHeader> takeOrangeHeader(TextLines &lines);

/// Moves a prefix such as cD# from the column's name into its type and role.
void takeOrangePrefix(TableColumn &column);

} // namespace shiftlab
