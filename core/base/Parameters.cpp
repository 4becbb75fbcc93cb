#include "core/base/Parameters.h"

#include <cmath>
#include <ranges>

namespace shiftlab {
namespace {

constexpr std::string_view presetKey = "preset";

std::optional<std::string> canonicalValue(const Parameter &parameter, std::string_view text)
{
    const std::string lower = lowerCase(trimmed(text));
    switch (parameter.kind) {
    case ParameterKind::Text:
        return std::string(text);
    case ParameterKind::Choice:
        return std::ranges::contains(parameter.choices, lower) ? std::optional(lower)
                                                               : std::nullopt;
    case ParameterKind::Flag:
        if (std::ranges::contains(names("true", "yes", "on", "1"), lower))
            return "true";
        if (std::ranges::contains(names("false", "no", "off", "0"), lower))
            return "false";
        return std::nullopt;
    case ParameterKind::Integer:
    case ParameterKind::Real:
        break;
    }
    const auto value = parseReal(lower);
    if (!value || !(*value >= parameter.minimum && *value <= parameter.maximum))
        return std::nullopt;
    if (parameter.kind == ParameterKind::Integer && *value != std::round(*value))
        return std::nullopt;
    return formatReal(*value);
}

const Parameters &presetValues(const std::vector<Preset> &presets, const std::string &name,
                               std::string_view owner)
{
    const auto found = std::ranges::find(presets, name, &Preset::name);
    if (found == presets.end()) {
        throw InputError("{}.preset must be one of {}, not '{}'", owner,
                         joined(presets | std::views::transform(&Preset::name)), name);
    }
    return found->values;
}

} // namespace

std::string Parameter::validated(std::string_view text) const
{
    auto value = canonicalValue(*this, text);
    if (!value)
        throw InputError("must be {}, not '{}'", allowedValues(), text);
    return std::move(*value);
}

std::string Parameter::allowedValues() const
{
    switch (kind) {
    case ParameterKind::Text:
        return "text";
    case ParameterKind::Choice:
        return "one of " + joined(choices);
    case ParameterKind::Flag:
        return "true or false";
    case ParameterKind::Integer:
    case ParameterKind::Real:
        break;
    }
    return fmt::format("a {}number from {} to {}", kind == ParameterKind::Integer ? "whole " : "",
                       formatReal(minimum), formatReal(maximum));
}

Parameters ParameterSchema::resolve(const Parameters &given, std::string_view owner) const
{
    Parameters wanted = given;
    if (const auto preset = given.find(presetKey); preset != given.end() && !presets.empty()) {
        wanted.erase(preset->first);
        wanted.insert_range(presetValues(presets, preset->second, owner));
    }

    Parameters resolved;
    for (const Parameter &parameter : parameters) {
        const auto entry = wanted.extract(parameter.key);
        try {
            resolved[parameter.key] =
                entry ? parameter.validated(entry.mapped()) : parameter.defaultValue;
        } catch (const InputError &error) {
            throw InputError("{}.{} {}", owner, parameter.key, error.what());
        }
    }
    if (!wanted.empty()) {
        throw InputError("{} has no parameter '{}'; it has {}", owner, wanted.begin()->first,
                         resolved.empty() ? "none" : joined(std::views::keys(resolved)));
    }
    return resolved;
}

Parameters ParameterSchema::changed(const Parameters &values) const
{
    Parameters differing = values;
    for (const Parameter &parameter : parameters) {
        const auto found = differing.find(parameter.key);
        if (found != differing.end() && found->second == parameter.defaultValue)
            differing.erase(found);
    }
    return differing;
}

std::string formatParameters(const Parameters &values)
{
    Strings settings;
    for (const auto &[key, value] : values)
        settings.push_back(fmt::format("{}={}", key, value));
    return joined(settings);
}

} // namespace shiftlab
