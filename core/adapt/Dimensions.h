#pragma once

#include "core/adapt/TrainingView.h"

#include <algorithm>

namespace shiftlab {

/// The size of a subspace: `asked`, unless that is 0. The means of k classes span k - 1 dimensions
/// and share the leading axes with other variation, so 0 gives two dimensions a class. It never
/// gives fewer than the method's `usual` size, nor so many that training becomes slow.
inline int dimensionsFor(const TrainingView &view, int asked, int usual)
{
    constexpr int most = 256;
    return asked > 0 ? asked : std::clamp(2 * view.classCount, usual, most);
}

} // namespace shiftlab
