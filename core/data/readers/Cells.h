#pragma once

#include "core/base/Text.h"

#include <span>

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

    /// The next cell, without its quotes and outer blanks. It lasts until the next call.
    std::string_view text();

    /// Whether the next cell starts with a quote.
    bool atQuote() const;

    /// Takes the cells that are bare, finite numbers, as many as fit, and returns their number.
    /// This is much faster than text().
    std::size_t plainNumbers(std::span<double> values);

private:
    void passSeparator(const char *position);
    std::optional<std::string_view> plainQuotedCell();
    std::string quotedPart();

    const char *m_next;
    const char *m_end;
    Dialect m_dialect;
    bool m_atEnd = false;
    std::string m_rewritten;
};

Strings cellsOf(std::string_view line, const Dialect &dialect);

/// Empty, or a mark such as NA, ? or #N/A.
bool isMissingCell(std::string_view cell);

/// A number as a spreadsheet may write it: 1,234.5, 1 234,5, TRUE, or with a typographic minus.
std::optional<double> numberInCell(std::string_view cell, char decimal);

/// Like numberInCell(), with NaN for a missing cell.
std::optional<double> numberOrGap(const std::string &cell, char decimal);

/// A number with a currency or a unit.
struct Amount
{
    double value = 0;
    std::string unit;
};

/// Reads $5, 12 kg or 5,50 €, and 45% as 0.45.
std::optional<Amount> amountInCell(std::string_view cell, char decimal);

/// Whether a label is a mark such as NA. "-" and "none" are not, since they may well be classes.
bool marksNoClass(std::string_view cell);

/// For a cell that is known to be text. If it could be taken for a missing label, as NA could, it
/// gets the leading apostrophe that marks text in a spreadsheet.
std::string guarded(std::string_view cell);

/// Without the apostrophe that guarded() adds, or that csvLine() puts before a formula.
std::string unguarded(std::string cell);

/// The class that a cell names: none for a mark such as NA, and 1 for 1,0 with a decimal comma.
std::string classInCell(const std::string &cell, char decimal);

} // namespace shiftlab
