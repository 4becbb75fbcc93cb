#pragma once

#include "core/data/readers/ColumnRoles.h"

// What version 0.2 did to a table's features, which the sessions that it saved still ask for.
namespace shiftlab {

/// Replaces each nominal ARFF attribute by a column of 0 and 1 for each value that it declares.
void expandNominalAttributes(Table &table, ColumnUses &uses);

/// Puts the features in the order of another table's header, a+b+c, if that names them all.
void followColumnOrder(Samples &samples, const std::string &order);

} // namespace shiftlab
