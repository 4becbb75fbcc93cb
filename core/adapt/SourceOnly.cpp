#include "core/adapt/Methods.h"

namespace shiftlab {
namespace {

Fitted fitSourceOnly(const TrainingView &view, const ClassifierOptions &options,
                     RunContext &context)
{
    return withClassifier(view, {}, {}, options, context);
}

} // namespace

Method sourceOnlyMethod()
{
    return makeMethod({.id = "source-only",
                       .name = "Source only",
                       .description = "No adaptation: the control that every method must beat."},
                      classifierSchema<ClassifierOptions>(), fitSourceOnly);
}

} // namespace shiftlab
