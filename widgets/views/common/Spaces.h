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

/// Whether the compared runs or, before any, the plan is of retrieval, which has no control.
bool showsRetrieval(const Document &document);

/// What the views compare: no adaptation, then each compared run. Before any run, the task being
/// set up has the first of these; with no task, there are none.
std::vector<Space> comparedSpaces(const Document &document);

/// The method, and whatever else tells this run from the first of those beside it.
std::string titleOf(const RunSpec &spec, const RunSpec &first);

/// The same, unless the user has named the run.
std::string titleOf(const RunResult &run, const RunSpec &first);

Controls::Choices choicesOf(const std::vector<Space> &spaces);

/// "43.7 %", or nothing.
QString formatPercent(std::optional<double> percent);

} // namespace shiftlab
