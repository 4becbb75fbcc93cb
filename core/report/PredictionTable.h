#pragma once

#include "core/data/Dataset.h"
#include "core/model/Predictions.h"

namespace shiftlab {

/// How the user knows a dataset's rows.
struct RowIds
{
    Indices fileRows; ///< As Dataset::fileRows.
    Strings names;    ///< Ids or file names, or none.

    static RowIds of(const Dataset &dataset) { return {dataset.fileRows, dataset.sampleNames}; }

    Index fileRow(Index row) const { return row < std::ssize(fileRows) ? fileRows[row] : row; }
    std::string name(Index row) const { return row < std::ssize(names) ? names[row] : ""; }
};

enum class Probabilities { OfPrediction, OfEveryClass };

/// CSV `row,predicted,name,confidence`, and perhaps a column `p_CLASS` for each class. Rows count
/// the data rows of the user's file from 0.
std::string predictionsCsv(const Predictions &predictions, const Strings &classNames,
                           const RowIds &rows,
                           Probabilities probabilities = Probabilities::OfPrediction);

} // namespace shiftlab
