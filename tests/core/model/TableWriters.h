#pragma once

#include "core/base/Files.h"
#include "core/base/Text.h"

namespace shiftlab::testing {

/// An empty cell is a gap.
struct WrittenColumn
{
    std::string heading;
    bool holdsNumbers = false;
    Strings cells;
};

/// Writes .csv, .tsv.gz, .arff, .tab, .xlsx or .parquet, as the file's name says.
void writeTable(const std::vector<WrittenColumn> &columns, const Path &file);

} // namespace shiftlab::testing
