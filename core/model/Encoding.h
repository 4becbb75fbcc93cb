#pragma once

#include "core/linalg/Transform.h"
#include "core/model/ColumnEncoder.h"
#include "core/model/ColumnMatch.h"
#include "core/model/ColumnSummary.h"

namespace shiftlab {

enum class ColumnOrder {
    ByName,    ///< No result then depends on the order in any file.
    AsInFirst, ///< For models whose users give them the columns in the file's order.
};

/// How several datasets become numbers in one space.
struct Encoding
{
    /// One for each dataset. They differ only in their fill values, which are each dataset's own
    /// means, and in where they find unnamed columns.
    std::vector<SharedEncoder> encoders;
    /// Centres the encoded columns and gives the numbers among them a variance of 1, by the first
    /// dataset's statistics. It has no stages if the columns are on one scale already.
    Transform commonScale;
    Strings notes;
};

/// Whether the first dataset's labels are there to learn from. Only then may they decide which
/// columns merely restate them.
enum class FirstDataset { Teaches, IsATarget };

using SummaryOf = std::function<std::shared_ptr<const ColumnSummary>(const Dataset &)>;

/// Fits encoders to the columns that the datasets share.  Throws an InputError
/// if they share too little. `summaryOf` lets a caller keep the summaries between calls.
Encoding fitEncoding(const Datasets &datasets, ColumnOrder order,
                     FirstDataset role = FirstDataset::Teaches, const SummaryOf &summaryOf = {});

/// Takes the columns as numbers by position, as version 0.2 did.
Encoding plainEncoding(const Datasets &datasets);

} // namespace shiftlab
