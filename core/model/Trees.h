#pragma once

#include "core/model/Heads.h"

namespace shiftlab {

/// Gradient-boosted trees with randomised splits, which LightGBM grows on the calling thread. The
/// same rows always give the same trees.
TreesHead fitTrees(const MatrixView &rows, const Labels &labels, const std::stop_token &stop = {});

} // namespace shiftlab
