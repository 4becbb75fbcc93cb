#include "core/adapt/MeanGaps.h"

#include <cmath>

namespace shiftlab {

Matrix meanGaps(const ClassSums &source, const ClassSums &target, double classShare)
{
    // M = E E', with a column of E for each gap; |M| = |E'E|, which has few nonzero entries.
    const Index classes = source.counts.size();
    const double overallWeight = (1 - classShare) * double(classes);
    const double overall = 1 / source.counts.sum() + 1 / target.counts.sum();
    double squaredNorm = std::pow(overallWeight * overall, 2);

    Matrix gaps(classes + 1, source.sums.cols());
    gaps.row(0) = std::sqrt(overallWeight)
                  * (source.sums.colwise().sum() / source.counts.sum()
                     - target.sums.colwise().sum() / target.counts.sum());
    Index found = 1;
    for (Index c = 0; classShare > 0 && c < classes; ++c) {
        if (source.counts[c] == 0 || target.counts[c] == 0)
            continue;
        gaps.row(found++) =
            std::sqrt(classShare)
            * (source.sums.row(c) / source.counts[c] - target.sums.row(c) / target.counts[c]);
        squaredNorm += std::pow(classShare * (1 / source.counts[c] + 1 / target.counts[c]), 2)
                       + 2 * overallWeight * classShare * overall * overall;
    }
    return gaps.topRows(found) * (squaredNorm > 0 ? std::pow(squaredNorm, -0.25) : 0);
}

} // namespace shiftlab
