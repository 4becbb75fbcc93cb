#pragma once

#include "core/adapt/Model.h"
#include "core/base/MethodInfo.h"

namespace shiftlab {

/// An adaptation method.
struct Method : MethodInfo
{
    /// Takes resolved parameters.
    std::function<Model(const TrainingView &, const Parameters &, RunContext &)> fit;

    bool allowsDifferentWidths = false; ///< Given labelled target shots.
};

template <typename Options>
Method makeMethod(MethodInfo info, const Schema<Options> &schema,
                  Model (*fit)(const TrainingView &, const Options &, RunContext &))
{
    info.schema = schema;
    return {std::move(info),
            [schema, fit](const TrainingView &view, const Parameters &values, RunContext &context) {
                return fit(view, schema.read(values), context);
            }};
}

} // namespace shiftlab
