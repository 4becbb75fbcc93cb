#pragma once

#include "core/adapt/Fitted.h"
#include "core/base/RunContext.h"
#include "core/data/Dataset.h"

namespace shiftlab {

// What another program's method made of a task. Every failure is an InputError that starts with
// the path, and names the rows or the classes that are missing, repeated or unknown.

/// Reads a prediction for each row of `target`, from a table or from arrays. It takes `predicted`,
/// `confidence` and `p_CLASS`, and joins them by `row` or `name`, or else in the file's order. Only
/// in an open set may `predicted` be empty.
Predictions readOutsidePredictions(const Path &file, const Dataset &target,
                                   const Strings &classNames, bool openSet, RunContext &context);

/// Reads the arrays `source` and `target`. They are joined by `source_rows` or `source_names` and
/// the target's like, or else taken in the files' order.
Embeddings readOutsideEmbeddings(const Path &file, const Dataset &source, const Dataset &target,
                                 RunContext &context);

} // namespace shiftlab
