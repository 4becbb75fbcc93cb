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

Strings rangeValues(const Parameter &parameter, std::string_view from, std::string_view to,
                    std::string_view count)
{
    const auto low = parseReal(parameter.validated(from));
    const auto high = parseReal(parameter.validated(to));
    const double steps = parseReal(count).value_or(0) - 1;
    if (!low || !high || !(steps >= 1 && steps < 1000) || steps != std::round(steps))
        throw InputError("needs a range such as [1 to 100 in 5], with 2 to 1000 values");
    const bool geometric = parameter.logScale && *low > 0 && *high > 0;
    Strings values;
    for (int step = 0; step <= steps; ++step) {
        const double value = geometric ? *low * std::pow(*high / *low, step / steps)
                                       : std::lerp(*low, *high, step / steps);
        values.push_back(parameter.kind == ParameterKind::Integer ? formatReal(std::round(value))
                                                                  : fmt::format("{:.6g}", value));
    }
    return values;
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

Strings Parameter::sweep(std::string_view text) const
{
    const std::string_view list = trimmed(text);
    if (!list.starts_with('[') || !list.ends_with(']'))
        return {validated(text)};
    const std::string_view inside = trimmed(list.substr(1, list.size() - 2));
    if (inside.empty())
        throw InputError("is an empty sweep");
    std::vector<std::string_view> words = split(inside, ' ');
    std::erase(words, "");
    const bool isRange = words.size() == 5 && words[1] == "to" && words[3] == "in";

    Strings values;
    const auto add = [&](std::string_view value) {
        if (std::string valid = validated(trimmed(value)); !std::ranges::contains(values, valid))
            values.push_back(std::move(valid));
    };
    if (isRange)
        std::ranges::for_each(rangeValues(*this, words[0], words[2], words[4]), add);
    else
        std::ranges::for_each(split(inside, ','), add);
    return values;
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
