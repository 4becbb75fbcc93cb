#pragma once

#include "core/run/Run.h"
#include "widgets/views/common/Controls.h"

namespace shiftlab {

class Document;

/// Offers the adaptation tasks that have finished runs in the control "task", which shows only if
/// there are several. Returns the runs on the chosen one: by default the task being set up, or
/// else the latest.
std::vector<SharedRun> runsOnChosenTask(const Document &document, Controls &controls);

} // namespace shiftlab
