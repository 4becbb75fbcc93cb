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

    /// Returns whether the text is new.
    bool add(std::string_view text);

    /// Adds the other's rows, with `texts` in the place of its distinct().
    void append(const TextColumn &other, const Strings &texts);

    void reserve(Index rows) { m_codes.reserve(rows); }

    /// Empty if this is.
    TextColumn subset(const Indices &rows) const;

private:
    int &slotOf(std::string_view text);
    int codeOf(std::string_view text);

    Strings m_distinct;
    std::vector<int> m_codes;
    std::vector<int> m_slots; ///< A hash table of the codes, at most a quarter full; -1 is free.
};

} // namespace shiftlab
