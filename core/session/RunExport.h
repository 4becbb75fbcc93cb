#pragma once

#include "core/session/Session.h"

namespace shiftlab {

// What a run gives to other programs, by the file's extension: its model as ONNX, or both domains'
// adapted features as NPZ, MAT, CSV or Parquet.

/// Throws an InputError that says why, unless the run can be exported to such a file.
void requireExportable(const RunResult &run, const Path &file);

/// "holds 958 rows of your data, ...", for the user to see first. Empty if the file would hold
/// none.
std::string exportNotice(const RunResult &run, const Path &file);

/// Datasets that are needed and are not among `loaded` are read.
void exportRun(const SharedRun &run, const Session &session,
               const std::vector<SharedDataset> &loaded, const Path &file, RunContext &context);

} // namespace shiftlab
