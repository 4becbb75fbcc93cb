#pragma once

#include "core/analysis/Verdict.h"
#include "core/report/Tables.h"

namespace shiftlab {

// A verdict's figures as tables. One with nothing to say has only its header.

CellRows estimatesTable(const Verdict &verdict);
CellRows changesTable(const Verdict &verdict);
CellRows balanceTable(const Verdict &verdict);

/// `nameOf` gives what the user calls a sample.
using SampleNames = std::function<std::string(const SampleRef &)>;
CellRows typicalTable(const Verdict &verdict, const SampleNames &nameOf);
CellRows unfamiliarTable(const Verdict &verdict, const SampleNames &nameOf);

/// A sample's id or file name, or else its row in its file.
SampleNames sampleNamesIn(const Workspace &workspace);

} // namespace shiftlab
