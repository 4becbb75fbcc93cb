// The bias is free, so the image's dual variable is the sum of the negatives', and its own bound
// follows from theirs. That leaves a problem with box constraints alone, for coordinate descent:
//     minimise |w|^2 / 2 - 2 sum a_i,    w = sum a_i (x - x_i),    0 <= a_i <= 1 / (2 lambda n)
#include "core/retrieve/ExemplarSvm.h"

#include "core/base/Error.h"
#include "core/base/Random.h"
#include "core/platform/Processor.h"

namespace shiftlab {
namespace {

constexpr double tolerance = 1e-3; // In a margin of 2.
constexpr int mostPasses = 5000;

/// w.(x - y) and |x - y|^2.
SHIFTLAB_VECTORISED std::array<double, 2> marginAndCurvature(const double *w, const double *x,
                                                             const double *y, Index width)
{
    double margin = 0;
    double curvature = 0;
#pragma omp simd reduction(+ : margin, curvature)
    for (Index i = 0; i < width; ++i) {
        margin += w[i] * (x[i] - y[i]);
        curvature += (x[i] - y[i]) * (x[i] - y[i]);
    }
    return {margin, curvature};
}

} // namespace

RowVector ExemplarSvm::weights(const RowVector &image, const std::stop_token &stop) const
{
    const Index size = pool->rows();
    const double bound = 1 / (2 * lambda * double(size));
    Random random(0);
    Vector duals = Vector::Zero(size);
    RowVector w = RowVector::Zero(image.size());

    // A pass keeps only the negatives that are not resting on a bound. When those have settled,
    // all are visited again.
    Indices active = random.permutation(size);
    for (int pass = 0; pass < mostPasses; ++pass) {
        throwIfCancelled(stop);
        const bool visitsAll = std::ssize(active) == size;
        double worst = 0;
        std::erase_if(active, [&](Index i) {
            const auto [margin, curvature] =
                marginAndCurvature(w.data(), image.data(), pool->row(i).data(), w.size());
            const double gradient = margin - 2;
            if (curvature == 0 || duals[i] == (gradient > 0 ? 0 : bound))
                return true;
            worst = std::max(worst, std::abs(gradient));
            const double next = std::clamp(duals[i] - gradient / curvature, 0.0, bound);
            w += (next - std::exchange(duals[i], next)) * (image - pool->row(i));
            return false;
        });
        if (worst < tolerance && visitsAll)
            break;
        if (worst < tolerance)
            active = random.permutation(size);
        for (Index i = std::ssize(active); i > 1; --i)
            std::swap(active[i - 1], active[random.below(i)]);
    }
    return w;
}

} // namespace shiftlab
