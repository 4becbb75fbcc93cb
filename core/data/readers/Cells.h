#pragma once

#include "core/base/Text.h"

namespace shiftlab {

/// How a table's lines are written.
struct Dialect
{
    char separator = ','; ///< A space stands for any run of spaces and tabs.
    char decimal = '.';
    bool arffQuotes = false; ///< Single quotes too, and backslash escapes.
};

/// Walks along the cells of one line.
class CellReader
{
public:
    CellReader(std::string_view line, const Dialect &dialect);

    bool atEnd() const { return m_atEnd; }
    std::string_view rest() const { return {m_next, m_end}; }

    /// The next cell, without its quotes and outer blanks.
    std::string text();

    /// Takes the next cell only if it is a bare, finite number: the quick way through a table.
    bool plainNumber(double &value);

private:
    void passSeparator(const char *position);
    std::string quotedPart();

    const char *m_next;
    const char *m_end;
    Dialect m_dialect;
    bool m_atEnd = false;
};

Strings cellsOf(std::string_view line, const Dialect &dialect);

/// Empty, or a mark such as NA, ? or #N/A.
bool isMissingCell(std::string_view cell);

/// A number as a spreadsheet may write it: 1,234.5, 1 234,5, TRUE, or with a typographic minus.
std::optional<double> numberInCell(std::string_view cell, char decimal);

} // namespace shiftlab
