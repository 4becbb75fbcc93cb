#pragma once

#include "core/base/Files.h"
#include "core/report/Tables.h"
#include "core/run/Run.h"

namespace shiftlab {

struct ReportContents
{
    std::vector<SharedRun> runs;
    CellRows datasets;
    std::string notes;
    std::string verdict; ///< As HTML; it may be empty.
};

/// The results table for a .csv, .md or .tex file; for .html, one page that also has the figures,
/// every setting and each run's notes. Any other extension is an InputError.
std::string reportOf(const ReportContents &contents, const Path &file);

} // namespace shiftlab
