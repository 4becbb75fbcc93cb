#pragma once

#include "core/base/Files.h"
#include "core/base/Matrix.h"
#include "core/base/Parameters.h"
#include "core/base/Text.h"
#include "core/data/Column.h"
#include "core/data/images/ImageSet.h"

namespace shiftlab {

/// Where a dataset comes from: all that is needed to load it again.
struct DatasetOrigin
{
    Path path;
    Parameters options; ///< Keys of readOptionsSchema().

    bool operator==(const DatasetOrigin &) const = default;
};

/// One domain's samples. It is shared as const once loaded.
struct Dataset
{
    std::string name;
    DatasetOrigin origin;
    Matrix features;     ///< n x d, as each column's type says. A gap is NaN.
    Labels labels;       ///< n indices into classNames or noLabel; empty if there are none.
    Strings classNames;  ///< In natural order.
    Strings sampleNames; ///< n ids or file names, or empty.
    std::shared_ptr<const ImageSet> images; ///< n pictures, or null.
    std::string representation; ///< The backbone that made the features, if that is known.
    Strings notes;              ///< What the user should know about the data and its reading.
    std::uint64_t contentHash = 0;
    Indices queryRows;       ///< The rows that the file marks as retrieval queries.
    Index missingValues = 0; ///< How many gaps the file has, kept or not.
    Parameters reading;      ///< What the reader chose, for the options that were left to it.

    std::vector<Column> columns; ///< d of them, or none for a plain matrix of numbers.
    std::vector<LeftOutColumn> leftOut;
    /// Each row's place among the file's data rows, from 0. Empty if no row was left out.
    Indices fileRows;
    std::uint64_t weightsHash = 0; ///< Of the file that is its backbone, if the user gave one.

    Index fileRow(Index row) const { return fileRows.empty() ? row : fileRows[row]; }
    Index size() const { return features.rows(); }
    Index width() const { return features.cols(); }
    int classCount() const { return int(classNames.size()); }
    bool hasLabels() const { return !classNames.empty(); }
    Indices classSizes() const;

    /// The row's class name, or nothing if it has none.
    std::string_view classOf(Index row) const;

    /// Sets labels and classNames. Spellings of one whole number (3, 3.0) are one class. An empty
    /// name or NaN leaves the row unlabelled.
    void setLabels(const Strings &classOfEachRow);
};

using SharedDataset = std::shared_ptr<const Dataset>;

/// The last step of every reader. It refuses values that are too large, notes what is unusual, and
/// hashes the content. If contentHash is already set, it is used as the hash of the features.
Dataset sealed(Dataset dataset);

} // namespace shiftlab
