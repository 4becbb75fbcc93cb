// SA (Fernando, Habrard, Sebban and Tuytelaars, 2013) maps the source's principal axes Ps onto the
// target's: a source row becomes x Ps Ps' Pt, and a target row x Pt.
#include "core/adapt/Methods.h"
#include "core/adapt/Subspaces.h"

namespace shiftlab {
namespace {

struct SaOptions : ClassifierOptions
{
    int dimensions = 0;
};

Fitted fitSa(const TrainingView &view, const SaOptions &options, RunContext &context)
{
    const Subspaces spaces(view, options.dimensions, context);
    const Matrix alignment = spaces.source.transpose() * spaces.target;
    return withClassifier(
        view, Transform().projectAbout(spaces.sourceMean, spaces.source * alignment),
        Transform().projectAbout(spaces.targetMean, spaces.target), options, context);
}

} // namespace

Method saMethod()
{
    return makeMethod(
        {.id = "sa",
         .name = "SA",
         .description = "Subspace alignment: turns the source's principal axes onto the target's."},
        classifierSchema<SaOptions>().add(&SaOptions::dimensions,
                                          dimensionsParameter("Principal axes a domain.")),
        fitSa);
}

} // namespace shiftlab
