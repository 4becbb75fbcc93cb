#pragma once

#include "core/base/Matrix.h"
#include "core/base/Text.h"

namespace shiftlab {

/// A text for each row, where few texts repeat often. Each is held once.
class TextColumn
{
public:
    TextColumn() = default;
    TextColumn(const Strings &texts);

    Index size() const { return std::ssize(m_codes); }
    bool empty() const { return m_codes.empty(); }
    const std::string &operator[](Index row) const { return m_distinct[m_codes[row]]; }

    /// In order of first appearance.
    const Strings &distinct() const { return m_distinct; }

    /// For each row, an index into distinct().
    const std::vector<int> &codes() const { return m_codes; }

    /// How many rows have each of distinct().
    const Indices &rowCounts() const { return m_rowCounts; }

    /// Returns whether the text is new.
    bool add(std::string_view text);

    /// Adds a row for each code, which is an index into `texts`.
    void append(const std::vector<int> &codes, const Strings &texts);

    void reserve(Index rows) { m_codes.reserve(rows); }

    /// Empty if this is.
    TextColumn subset(const Indices &rows) const;

private:
    int &slotOf(std::string_view text);
    int codeOf(std::string_view text);

    Strings m_distinct;
    Indices m_rowCounts;
    std::vector<int> m_codes;
    std::vector<int> m_slots; ///< A hash table of the codes, at most a quarter full; -1 is free.
};

} // namespace shiftlab
