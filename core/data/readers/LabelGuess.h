#pragma once

#include "core/data/readers/ColumnContent.h"
#include "core/data/readers/ColumnRoles.h"

namespace shiftlab {

/// Chooses the labels among the unsettled columns, if one plainly holds them.
void guessLabels(Table &table, const TableSurvey &survey, const ReadOptions &options,
                 ColumnUses &uses);

/// Refuses a table whose labels were chosen by a guess, if another column would do as well.
void requireNoRivalLabels(const Table &table, const TableSurvey &survey, const ColumnUses &uses);

} // namespace shiftlab
