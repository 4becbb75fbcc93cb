#pragma once

#include "core/base/Choice.h"
#include "core/geometry/Manifold.h"

#include <functional>

namespace shiftlab {

/// Returns the cost at a point and writes its Euclidean gradient. A cost that is not finite marks
/// a point to avoid.
using CostFunction = std::function<double(const Vector &point, Vector &euclideanGradient)>;

enum class SolverKind { ConjugateGradients, SteepestDescent, Lbfgs };

constexpr auto choiceNames(SolverKind /*unused*/)
{
    return names("conjugate-gradients", "steepest-descent", "lbfgs");
}

struct SolverOptions
{
    SolverKind solver = SolverKind::ConjugateGradients;
    int iterations = 100;
    double tolerance = 1e-5; ///< Stop when a step lowers the cost by less than this share of it.
};

enum class Termination { Converged, IterationLimit, NoDescent };

struct SolverStep
{
    int iteration = 0;
    double cost = 0;
    double gradientNorm = 0;

    /// An estimate of the share of the work done, which never falls.
    double fractionDone = 0;
};

struct SolverSummary
{
    Vector point;
    double cost = 0;
    int iterations = 0;
    Termination termination = Termination::IterationLimit;
};

/// Called at the start and after each step. The cost was last evaluated at that step's point.
using SolverObserver = std::function<void(const SolverStep &)>;

/// Descends from `start` with a backtracking line search. Throws a NumericalError if the cost
/// there is not finite.
SolverSummary minimise(const Manifold &manifold, const CostFunction &cost, Vector start,
                       const SolverOptions &options, const SolverObserver &observer = {});

} // namespace shiftlab
