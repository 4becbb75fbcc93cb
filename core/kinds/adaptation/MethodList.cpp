#include "core/kinds/adaptation/MethodList.h"

#include "core/adapt/Methods.h"
#include "core/deep/DeepMethods.h"

namespace shiftlab {

const std::vector<Method> &adaptationMethods()
{
    static const std::vector<Method> methods{
        autoMethod(),      baselineMethod(),     sourceOnlyMethod(),
        coralMethod(),     ilsMethod(),          deepSourceOnlyMethod(),
        deepCoralMethod(), deepLogCoralMethod(), saMethod(),
        gfkMethod(),       tcaMethod(),          jdaMethod(),
        medaMethod(),      splMethod(),          sinkhornMethod(),
    };
    return methods;
}

const Method &adaptationMethod(std::string_view id)
{
    const auto found = std::ranges::find(adaptationMethods(), id, &Method::id);
    if (found == adaptationMethods().end())
        throw InputError("{} is not an adaptation method", id);
    return *found;
}

MethodChoice matchedControl(const MethodChoice &method)
{
    // Another program's method is held against the nearest neighbour.
    const bool isOwn = std::ranges::contains(adaptationMethods(), method.id, &Method::id);
    const Method &adapting = adaptationMethod(isOwn ? method.id : "source-only");
    const Method &control = adaptationMethod(adapting.control);
    Parameters shared = adapting.controlParameters;
    for (const Parameter &parameter : control.schema.parameters) {
        if (const auto found = method.parameters.find(parameter.key);
            found != method.parameters.end())
            shared.insert(*found);
    }
    return {control.id, control.schema.resolve(shared, control.id)};
}

} // namespace shiftlab
