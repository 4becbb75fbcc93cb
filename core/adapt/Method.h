#pragma once

#include "core/adapt/Fitted.h"
#include "core/base/MethodInfo.h"

namespace shiftlab {

/// An adaptation method.
struct Method : MethodInfo
{
    /// Takes resolved parameters.
    std::function<Fitted(const TrainingView &, const Parameters &, RunContext &)> fit;

    bool allowsDifferentWidths = false; ///< Given labelled target shots.

    /// The method that is this one without its adaptation. It takes this one's parameters where it
    /// has them, and otherwise these.
    std::string control = "source-only";
    Parameters controlParameters;
};

template <typename Options>
Method makeMethod(MethodInfo info, const Schema<Options> &schema,
                  Fitted (*fit)(const TrainingView &, const Options &, RunContext &))
{
    info.schema = schema;
    return {std::move(info),
            [schema, fit](const TrainingView &view, const Parameters &values, RunContext &context) {
                return fit(view, schema.read(values), context);
            }};
}

// What several methods say alike.
Parameter dimensionsParameter(std::string help);
Parameter roundsParameter();

/// The options of a method that has no parameters.
struct NoOptions
{
};

/// Notes it if the data's rank gave fewer dimensions than were asked for.
void noteCap(Index dimensions, Index asked, RunContext &context);

/// Reports a round of pseudo-labelling, with the share of labels that it changed.
void reportRound(int round, int rounds, const Labels &before, const Labels &after,
                 RunContext &context);

} // namespace shiftlab
