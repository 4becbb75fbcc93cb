#pragma once

#include "core/analysis/Labelling.h"
#include "core/kinds/Workspace.h"
#include "core/run/Run.h"

namespace shiftlab {

inline constexpr int mostSuggestions = 3000;

/// The target rows whose labels would help a finished adaptation run most, the most useful first.
/// They are doubtful rows that stand for many others, and unlike those that have labels already.
/// It reads no label of the target's own.
Indices suggestRows(const RunResult &run, const Labelling &labelling, Index count,
                    const Workspace &workspace, const std::stop_token &stop = {});

/// For each row, the share of the other outcomes that predict another class than the first does.
std::vector<float> disagreementWith(const Classified &first,
                                    const std::vector<const Classified *> &others);

/// Some rows of a domain with its columns on comparable scales, at a mean squared length of 1.
Matrix comparableRows(const Matrix &rows, const Indices &chosen);

} // namespace shiftlab
