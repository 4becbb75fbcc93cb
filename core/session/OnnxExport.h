#pragma once

#include "core/session/Session.h"

namespace shiftlab {

// A run's model as one ONNX file; docs/export.md describes it. Both functions throw an InputError
// if the run has no model.

/// The file's bytes. It reads no dataset, but a model for pictures needs its backbone's weights.
std::string onnxModelOf(const RunResult &run, const Session &session, RunContext &context);

/// The lines of Python that run that file.
std::string pythonFor(const RunResult &run, const Session &session, const std::string &fileName);

} // namespace shiftlab
