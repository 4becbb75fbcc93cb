#pragma once

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace shiftlab {

/// An enum that users choose from by name. It declares `choiceNames(Enum)` beside itself, which
/// lists the names in the order of its values.
template <typename Enum>
concept Choice = requires(Enum value) { choiceNames(value); };

template <typename... Names>
constexpr auto names(Names... each)
{
    return std::array{std::string_view(each)...};
}

template <Choice Enum>
std::string nameOf(Enum value)
{
    return std::string(choiceNames(value).at(std::size_t(value)));
}

template <Choice Enum>
Strings allNames()
{
    const auto all = choiceNames(Enum{});
    return {all.begin(), all.end()};
}

template <Choice Enum>
constexpr auto allValues()
{
    std::array<Enum, choiceNames(Enum{}).size()> values{};
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = Enum(i);
    return values;
}

/// `what` names the setting in the error that an unknown name raises.
template <Choice Enum>
Enum parseChoice(std::string_view name, std::string_view what)
{
    const auto all = choiceNames(Enum{});
    const auto found = std::ranges::find(all, name);
    if (found == all.end())
        throw InputError("{} must be one of {}, not '{}'", what, joined(all), name);
    return Enum(found - all.begin());
}

} // namespace shiftlab
