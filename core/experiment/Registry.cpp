#include "core/experiment/Registry.h"

#include "core/adapt/Methods.h"
#include "core/deep/DeepMethods.h"

#include <ranges>

namespace shiftlab {

const std::vector<Method> &allMethods()
{
    static const std::vector<Method> methods{
        sourceOnlyMethod(),     coralMethod(),     ilsMethod(),
        deepSourceOnlyMethod(), deepCoralMethod(), deepLogCoralMethod(),
    };
    return methods;
}

std::vector<MethodChoice> startingMethods()
{
    return {{"source-only"}, {"coral"}, {"ils"}};
}

const Method *findMethod(std::string_view id)
{
    const auto found = std::ranges::find(allMethods(), id, &Method::id);
    return found == allMethods().end() ? nullptr : &*found;
}

const Method &methodNamed(std::string_view id)
{
    if (const Method *method = findMethod(id))
        return *method;
    throw InputError("there is no method '{}'; there are {}", id,
                     joined(allMethods() | std::views::transform(&Method::id)));
}

} // namespace shiftlab
