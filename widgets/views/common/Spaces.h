#pragma once

#include "core/analysis/Latent.h"
#include "widgets/models/ResultTables.h"
#include "widgets/views/common/Controls.h"

namespace shiftlab {

class Document;

/// A run's space or, with no run, that of the spec's control.
Space spaceOf(const Document &document, const RunSpec &spec, SharedRun run);

/// The control of a run, with the session's own run of it if there is one.
Space controlSpaceOf(const Document &document, const RunSpec &spec);

/// A space for each run or, for a transfer run, for each of its networks.
std::vector<Space> spacesOf(const Document &document, const std::vector<SharedRun> &runs);

/// The features that the runs start from, called "Before adaptation". With no runs, the conditions
/// are the plan's. There is none for retrieval, beside transfer runs, or for a task that lacks a
/// dataset.
std::optional<Space> inputSpaceOf(const Document &document, const Task &task,
                                  const std::vector<SharedRun> &runs);

/// The method, and whatever else tells this run from the first of those beside it.
std::string titleOf(const RunSpec &spec, const RunSpec &first);

/// The same, unless the user has named the run.
std::string titleOf(const RunResult &run, const RunSpec &first);

Controls::Choices choicesOf(const std::vector<Space> &spaces);

/// "amazon → webcam, histogram, full."
QString captionOf(const RunSpec &spec);

/// "43.7 % (n = 295)".
QString formatScored(double percent, Index samples);
/// The same for a run's main score, or nothing if it has none.
QString scoreTextOf(const RunResult &run);

/// "43.7 %", or nothing.
QString formatPercent(std::optional<double> percent);

} // namespace shiftlab
