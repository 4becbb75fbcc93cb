#pragma once

#include "core/base/Matrix.h"
#include "core/base/TextFile.h"
#include "core/data/ReadOptions.h"
#include "core/data/readers/Cells.h"

namespace shiftlab {

/// Where a table lies in its file, and how it is written.
struct TableLayout
{
    Dialect dialect;
    Strings header; ///< A name for each column; all empty if the table has no header.
    bool hasHeader = false;
    TextLines rows;
    std::vector<Strings> sample; ///< The cells of some rows, in order, from first to last.
    Indices sampledRows;         ///< Which rows those are.
    Strings notes;

    std::size_t width() const { return header.size(); }
};

/// Finds the separator, the decimal mark and the header, and leaves out titles, comments, empty
/// rows and footers.
TableLayout findTableLayout(TextLines lines, const ReadOptions &options);

/// The dialect as options.
Parameters readingOf(const TableLayout &layout);

} // namespace shiftlab
