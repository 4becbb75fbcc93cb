#pragma once

#include "core/data/Dataset.h"
#include "core/data/NameIndex.h"

#include <unordered_set>

namespace shiftlab {

/// Finds the dataset's row that a line of one of the user's tables means.
class RowFinder
{
public:
    explicit RowFinder(const Dataset &dataset);

    /// By the row's number in the dataset's file, or by the sample's name if `number` is empty.
    /// Throws an InputError if the name is that of several samples, or not that of this row.
    std::optional<Index> find(const std::string &number, const std::string &name) const;

    /// The same, but a row that the dataset lacks is an InputError too.
    Index require(const std::string &number, const std::string &name) const;

    /// "7", or "7 (cat/a.jpg)".
    std::string describe(Index row) const;

private:
    std::optional<Index> byNumber(const std::string &text) const;
    std::optional<Index> byName(const std::string &name) const;

    const Dataset &m_dataset;
    NameIndex m_names;
    std::unordered_set<std::string_view> m_repeatedNames;
};

} // namespace shiftlab
