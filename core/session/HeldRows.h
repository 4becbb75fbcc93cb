#pragma once

#include "core/session/Session.h"

namespace shiftlab {

// Some models are made of rows: a nearest neighbour keeps the labelled ones, and a kernel or a
// transport plan keeps its landmarks. They are transformed, but that does not make them anonymous.

/// How many rows the model needs in order to label a sample.
Index rowsHeldBy(const Model &model);

/// "holds rows of your data, in the models of Sinkhorn". Empty if the session holds none.
std::string heldRowsNotice(const Session &session);

} // namespace shiftlab
