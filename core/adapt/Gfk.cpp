// GFK (Gong, Shi, Sha and Grauman, 2012) compares rows in every subspace along the Grassmann
// geodesic from the source's principal axes to the target's.
#include "core/adapt/Methods.h"
#include "core/adapt/Subspaces.h"

namespace shiftlab {
namespace {

struct GfkOptions : ClassifierOptions
{
    int dimensions = 0;
};

Fitted fitGfk(const TrainingView &view, const GfkOptions &options, RunContext &context)
{
    const auto [embedSource, embedTarget] =
        Subspaces(view, options.dimensions, context).flowEmbeddings();
    return withClassifier(view, embedSource, embedTarget, options, context);
}

} // namespace

Method gfkMethod()
{
    return makeMethod(
        {.id = "gfk",
         .name = "GFK",
         .description =
             "Geodesic flow kernel: uses every subspace between the source's and the target's."},
        classifierSchema<GfkOptions>().add(&GfkOptions::dimensions,
                                           dimensionsParameter("Principal axes a domain.")),
        fitGfk);
}

} // namespace shiftlab
