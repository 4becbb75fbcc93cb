#include "core/geometry/Solver.h"

#include <cmath>
#include <deque>
#include <limits>
#include <optional>
#include <ranges>

namespace shiftlab {
namespace {

struct Iterate
{
    Vector point;
    double cost = std::numeric_limits<double>::infinity();
    Vector gradient; ///< Riemannian.
};

/// Chooses where to search next from the steps taken so far.
class DirectionRule
{
public:
    DirectionRule(const Manifold &manifold, SolverKind kind) : m_manifold(manifold), m_kind(kind) {}

    /// Whether the direction from next() already has the length of a good step, as in L-BFGS.
    bool isScaled() const { return !m_history.empty(); }
    void restart() { m_history.clear(); }

    /// The next search direction, after a move from `from` to `to` by `step` times `direction`.
    Vector next(const Iterate &from, const Iterate &to, const Vector &direction, double step)
    {
        if (m_kind == SolverKind::SteepestDescent)
            return -to.gradient;
        if (m_kind == SolverKind::Lbfgs) {
            remember(to.point, m_manifold.project(to.point, step * direction),
                     to.gradient - m_manifold.project(to.point, from.gradient));
            return -m_manifold.project(to.point, timesInverseHessian(to));
        }
        // Polak-Ribiere. The old gradient needs no transport: its normal part drops out of the
        // inner product with a tangent vector.
        const double ratio = m_manifold.inner(to.point, to.gradient, to.gradient - from.gradient)
                             / m_manifold.inner(from.point, from.gradient, from.gradient);
        return std::max(ratio, 0.0) * m_manifold.project(to.point, direction) - to.gradient;
    }

private:
    struct Pair
    {
        Vector move;
        Vector gradientChange;
        double curvature;
        double weight = 0;
    };

    void remember(const Vector &point, Vector move, Vector gradientChange)
    {
        constexpr std::size_t memory = 10;
        const double curvature = m_manifold.inner(point, move, gradientChange);
        if (curvature > 0)
            m_history.push_back({std::move(move), std::move(gradientChange), curvature});
        if (m_history.size() > memory)
            m_history.pop_front();
    }

    /// L-BFGS's two-loop recursion, with the dot product of the ambient space.
    Vector timesInverseHessian(const Iterate &at)
    {
        const auto inner = [&](const Vector &a, const Vector &b) {
            return m_manifold.inner(at.point, a, b);
        };
        Vector v = at.gradient;
        if (m_history.empty())
            return v;
        for (Pair &pair : std::views::reverse(m_history)) {
            pair.weight = inner(pair.move, v) / pair.curvature;
            v -= pair.weight * pair.gradientChange;
        }
        const Pair &last = m_history.back();
        v *= last.curvature / inner(last.gradientChange, last.gradientChange);
        for (const Pair &pair : m_history)
            v += (pair.weight - inner(pair.gradientChange, v) / pair.curvature) * pair.move;
        return v;
    }

    const Manifold &m_manifold;
    SolverKind m_kind;
    std::deque<Pair> m_history;
};

Iterate evaluate(const CostFunction &cost, Vector point)
{
    Iterate iterate{.point = std::move(point)};
    if (!iterate.point.allFinite())
        return iterate;
    iterate.gradient.resize(iterate.point.size());
    const double value = cost(iterate.point, iterate.gradient);
    if (std::isfinite(value) && iterate.gradient.allFinite())
        iterate.cost = value;
    return iterate;
}

/// The minimum of the parabola with this slope at 0 that has risen by `rise` at `step`.
double parabolaMinimum(double slope, double step, double rise)
{
    const double bend = rise - slope * step;
    return bend > 0 ? -slope * step * step / (2 * bend) : std::numeric_limits<double>::infinity();
}

/// Shortens `step` until the cost falls enough (Armijo). The result's gradient is Riemannian.
std::optional<Iterate> searchLine(const Manifold &manifold, const CostFunction &cost,
                                  const Iterate &from, const Vector &direction, double slope,
                                  double sufficientShare, double &step)
{
    constexpr int attempts = 40;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        Iterate trial = evaluate(cost, manifold.retract(from.point, step * direction));
        const double rise = trial.cost - from.cost;
        if (rise <= sufficientShare * slope * step) {
            trial.gradient = manifold.gradient(trial.point, trial.gradient);
            return trial;
        }
        step = std::clamp(parabolaMinimum(slope, step, rise), step / 10, step * 0.75);
    }
    return std::nullopt;
}

/// Estimates the share of the work that is done. The cost's decrease in each step shrinks about
/// geometrically, and the solver stops when that decrease reaches the tolerance.
double estimateFraction(int iteration, double relativeDecrease, const SolverOptions &options)
{
    const bool converging = options.tolerance > 0 && options.tolerance < 1 && relativeDecrease > 0;
    const double digits = converging ? std::log(relativeDecrease) / std::log(options.tolerance) : 0;
    return std::clamp(std::pow(digits, 3), double(iteration) / options.iterations, 1.0);
}

} // namespace

SolverSummary minimise(const Manifold &manifold, const CostFunction &cost, Vector start,
                       const SolverOptions &options, const SolverObserver &observer)
{
    Iterate current = evaluate(cost, std::move(start));
    if (!std::isfinite(current.cost))
        throw NumericalError("the cost is not finite at the start");
    current.gradient = manifold.gradient(current.point, current.gradient);

    SolverStep state;
    const auto observe = [&] {
        state.cost = current.cost;
        state.gradientNorm = manifold.norm(current.point, current.gradient);
        if (observer)
            observer(state);
    };
    const auto finish = [&](Termination termination) {
        return SolverSummary{std::move(current.point), current.cost, state.iteration, termination};
    };
    observe();

    DirectionRule rule(manifold, options.solver);
    Vector direction = -current.gradient;
    double length = 1;
    while (state.iteration < options.iterations) {
        if (state.gradientNorm == 0)
            return finish(Termination::Converged);
        double slope = manifold.inner(current.point, current.gradient, direction);
        if (!(slope < 0)) {
            rule.restart();
            direction = -current.gradient;
            slope = -state.gradientNorm * state.gradientNorm;
        }
        // Conjugate directions need steps near the line's minimum; quasi-Newton ones do not.
        const double directionNorm = manifold.norm(current.point, direction);
        double step = rule.isScaled() ? 1 : length / directionNorm;
        const double sufficientShare = rule.isScaled() ? 1e-4 : 0.3;
        auto next = searchLine(manifold, cost, current, direction, slope, sufficientShare, step);
        if (!next)
            return finish(Termination::NoDescent);

        const double decrease = current.cost - next->cost;
        const double bestStep = parabolaMinimum(slope, step, -decrease);
        length = std::min(bestStep, 4 * step) * directionNorm;
        direction = rule.next(current, *next, direction, step);
        const double relativeDecrease = decrease / std::abs(current.cost);
        current = std::move(*next);
        ++state.iteration;
        state.fractionDone = std::max(state.fractionDone,
                                      estimateFraction(state.iteration, relativeDecrease, options));
        observe();
        if (relativeDecrease < options.tolerance)
            return finish(Termination::Converged);
    }
    return finish(Termination::IterationLimit);
}

} // namespace shiftlab
