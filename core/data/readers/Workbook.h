#pragma once

#include "core/base/Files.h"
#include "core/base/Text.h"

// An xlsx workbook is a ZIP archive of XML documents, which libzip and pugixml read. FreeXL is not
// used, because it drops the inline strings that openpyxl writes and gives dates as plain numbers.
namespace shiftlab {

/// Judged by the file's extension.
bool isWorkbook(const Path &path);

/// The sheets that are not hidden.
Strings sheetNames(const Path &path);

/// A sheet as CSV, with a line for each of its rows and dates in ISO 8601. `sheet` is a name or a
/// number from 1. It may be empty unless several visible sheets have more than one column.
std::string sheetAsCsv(const Path &path, const std::string &sheet);

} // namespace shiftlab
