#include "core/analysis/DomainGap.h"

#include "core/base/Memory.h"
#include "core/base/Threads.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {

DomainGap domainGap(const MatrixView &source, const MatrixView &target, double ridge,
                    const std::stop_token &stop)
{
    const Index width = source.cols();
    if (width != target.cols()) {
        throw InputError(
            "the source has {} and the target {}, so their covariances cannot be compared",
            counted(width, "feature"), target.cols());
    }
    if (!(ridge >= 0 && ridge <= 1e6))
        throw InputError("the ridge must be from 0 to 1000000, not {}", ridge);
    requireMemory(12 * 8 * double(width) * double(width),
                  fmt::format("comparing covariances of {} features", width));

    constexpr auto sides = names("source", "target");
    DomainGap gap;
    std::array<Matrix, 2> covariances;
    const auto measure = [&](Index side) {
        Matrix plain = covariance(side == 0 ? source : target, stop);
        if (plain.trace() == 0)
            throw InputError("the {} has no two different rows, so it has no covariance",
                             sides[side]);
        gap.ridges[side] = ridge * plain.trace() / double(width);
        covariances[side] = withRidge(std::move(plain), ridge);
    };
    parallelFor(2, measure, stop);

    const auto rankOf = [&](const Vector &spectrum, Index side) {
        return numericalRank(spectrum.array() - gap.ridges[side]);
    };
    // Few rows need only their Gram matrix, unless the ridge is so small that rounding would show.
    const auto logarithm = [&](std::size_t side) {
        const MatrixView &rows = side == 0 ? source : target;
        if (4 * rows.rows() > 3 * width || ridge < 1e-6 * double(width))
            return logarithmOf(covariances[side]);
        return logarithmOf(gap.ridges[side], principalComponents(rows, width, stop).axes);
    };
    try {
        gap.distances = spdDistances(covariances[0], covariances[1], stop, logarithm);
    } catch (const NumericalError &) {
        throw InputError("the covariances have rank {} and {} of {}; use a larger ridge than {}",
                         rankOf(eigenvalues(covariances[0]), 0),
                         rankOf(eigenvalues(covariances[1]), 1), width, ridge);
    }
    gap.ranks = {rankOf(gap.distances.firstSpectrum, 0), rankOf(gap.distances.secondSpectrum, 1)};
    return gap;
}

} // namespace shiftlab
