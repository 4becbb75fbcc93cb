#pragma once

#include "core/adapt/Model.h"

namespace shiftlab {

struct MethodInfo
{
    std::string id;   ///< On the command line and in sessions.
    std::string name; ///< In the window.
    std::string description;
    bool allowsDifferentWidths = false; ///< Given labelled target shots.
};

struct Method : MethodInfo
{
    ParameterSchema schema;

    /// Takes resolved parameters.
    std::function<Model(const TrainingView &, const Parameters &, RunContext &)> fit;
};

template <typename Options>
Method makeMethod(MethodInfo info, const Schema<Options> &schema,
                  Model (*fit)(const TrainingView &, const Options &, RunContext &))
{
    return {std::move(info), schema,
            [schema, fit](const TrainingView &view, const Parameters &values, RunContext &context) {
                return fit(view, schema.read(values), context);
            }};
}

} // namespace shiftlab
