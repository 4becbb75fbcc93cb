#include "core/base/Progress.h"

#include <algorithm>

namespace shiftlab {

void appendStep(std::vector<Curve> &curves, const std::vector<Term> &terms)
{
    for (const Term &term : terms) {
        auto curve = std::ranges::find(curves, term.name, &Curve::name);
        if (curve == curves.end())
            curve = curves.insert(curve, {.name = term.name});
        curve->values.push_back(term.value);
    }
}

double Stopwatch::seconds() const
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
}

std::optional<double> Stopwatch::secondsLeft(double fractionDone) const
{
    const double elapsed = seconds();
    if (fractionDone <= 0 || elapsed < 0.3)
        return std::nullopt;
    return elapsed * std::max(0.0, 1 - fractionDone) / fractionDone;
}

} // namespace shiftlab
