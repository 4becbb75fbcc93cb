#pragma once

#include "core/data/Dataset.h"
#include "core/data/ReadOptions.h"
#include "core/data/TextColumn.h"

namespace shiftlab {

/// What a reader finds in a file. Each list has an entry for every row, or is empty.
struct Samples
{
    Matrix features; ///< A missing value is NaN.
    TextColumn classes;
    Strings names;
    TextColumn domains;
    Indices queryRows;
    std::string representation;
    Strings notes;
    Parameters reading; ///< See Dataset::reading.

    /// Ascending rows.
    Samples subset(const Indices &rows) const;
};

/// One Samples for each value of `domains`, in order of appearance, with reading["domain"] set;
/// or only the domain `wanted`, if that is not empty.
std::vector<Samples> splitByDomain(Samples samples, const std::string &wanted);

/// The places in `domains` to read: that of `wanted`, or all if it is empty.
Indices chosenDomains(const Strings &domains, const std::string &wanted);

/// Applies the policy to values that are not finite, and returns how many there were.
Index handleMissingValues(Samples &samples, MissingValues policy);

/// The error for a value that is not finite, at a place such as "row 3, column 2".
InputError missingValueError(std::string_view place, std::string_view value);

/// Refuses a shape past the limits, before anything is allocated for it. Reading holds `copies`
/// such matrices at once.
void requireRoomFor(double rows, double columns, double copies = 1);

/// An uninitialised matrix that is quick to fill for the first time.
Matrix allocateFeatures(Index rows, Index columns);

Indices constantColumnsOf(const Matrix &features);

Dataset datasetOf(Samples samples);

} // namespace shiftlab
