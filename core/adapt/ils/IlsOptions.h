#pragma once

#include "core/adapt/ils/IlsCost.h"
#include "core/geometry/Solver.h"
#include "core/model/Classifier.h"

namespace shiftlab {

enum class IlsStartKind { Automatic, Separate };

constexpr auto choiceNames(IlsStartKind /*unused*/)
{
    return names("auto", "separate");
}

enum class IlsKernel { Linear, Gaussian };

constexpr auto choiceNames(IlsKernel /*unused*/)
{
    return names("linear", "gaussian");
}

/// What self-training assumes of the target's class shares, against the source's.
enum class ClassBalance { Automatic, Same, Changed };

constexpr auto choiceNames(ClassBalance /*unused*/)
{
    return names("auto", "same", "changed");
}

struct IlsOptions : ClassifierOptions, IlsWeights, SolverOptions
{
    IlsOptions()
    {
        classifier = ClassifierKind::Cosine;
        tolerance = 1e-3;
    }

    int dimensions = 0;
    int pairs = 2000;
    double spread = 100;
    IlsStartKind start = IlsStartKind::Automatic;

    IlsKernel kernel = IlsKernel::Linear;
    double gamma = 1;
    int landmarks = 500;

    int rounds = 0; ///< Of self-training.
    ClassBalance balance = ClassBalance::Automatic;

    bool startsSeparately() const { return start == IlsStartKind::Separate; }
};

} // namespace shiftlab
