#pragma once

#include "core/base/Choice.h"
#include "core/base/Text.h"

#include <functional>
#include <limits>
#include <map>
#include <string>
#include <vector>

namespace shiftlab {

/// Values by key, as the text that forms, `--set` and sessions all hold.
using Parameters = std::map<std::string, std::string, std::less<>>;

enum class ParameterKind { Integer, Real, Flag, Choice, Text };

struct Parameter
{
    std::string key;
    std::string label;
    std::string help;
    double minimum = 0;
    double maximum = std::numeric_limits<int>::max();
    bool logScale = false; ///< Sweeps and steps multiply, not add.
    bool advanced = false; ///< Forms fold it away.

    // Filled in from the options struct.
    ParameterKind kind = ParameterKind::Real;
    std::string defaultValue;
    Strings choices;

    /// The canonical spelling of `text`. An InputError says what the value "must be".
    std::string validated(std::string_view text) const;

    /// The values of a sweep, `[1, 2, 5]` or `[0.01 to 10 in 4]`, each validated; a range follows
    /// the parameter's scale. Any other text is one value.
    Strings sweep(std::string_view text) const;

    /// The allowed values in words: "a whole number from 1 to 100".
    std::string allowedValues() const;
};

/// A named set of values, chosen with the key `preset`.
struct Preset
{
    std::string name;
    std::string help;
    Parameters values;
};

/// What can be set on a method. It drives forms, `--set`, help and validation.
struct ParameterSchema
{
    std::vector<Parameter> parameters;
    std::vector<Preset> presets;

    /// A value for every key: the given one, else the preset's, else the default. Errors name
    /// the key as `owner.key`.
    Parameters resolve(const Parameters &given, std::string_view owner) const;

    /// The values that differ from the defaults.
    Parameters changed(const Parameters &values) const;
};

/// Binds each parameter to a member of an options struct, whose initial value is its default.
template <typename Options>
class Schema : public ParameterSchema
{
public:
    /// The member is an int, a double, a bool, a string or a Choice.
    template <typename Value, typename Owner>
    Schema &add(Value Owner::*member, Parameter parameter)
    {
        describe(Options{}.*member, parameter);
        m_readers.push_back([member, key = parameter.key](Options &to, const Parameters &from) {
            assign(to.*member, from.at(key));
        });
        parameters.push_back(std::move(parameter));
        return *this;
    }

    Schema &addPreset(Preset preset)
    {
        presets.push_back(std::move(preset));
        return *this;
    }

    /// Takes the result of resolve().
    Options read(const Parameters &resolved) const
    {
        Options options;
        for (const auto &reader : m_readers)
            reader(options, resolved);
        return options;
    }

private:
    template <typename Value>
    static void describe(const Value &value, Parameter &parameter)
    {
        if constexpr (Choice<Value>) {
            parameter.kind = ParameterKind::Choice;
            parameter.choices = allNames<Value>();
            parameter.defaultValue = nameOf(value);
        } else if constexpr (std::same_as<Value, bool>) {
            parameter.kind = ParameterKind::Flag;
            parameter.defaultValue = value ? "true" : "false";
        } else if constexpr (std::same_as<Value, std::string>) {
            parameter.kind = ParameterKind::Text;
            parameter.defaultValue = value;
        } else {
            parameter.kind = std::integral<Value> ? ParameterKind::Integer : ParameterKind::Real;
            parameter.defaultValue = formatReal(value);
        }
    }

    template <typename Value>
    static void assign(Value &value, const std::string &text)
    {
        if constexpr (Choice<Value>)
            value = parseChoice<Value>(text, "the value");
        else if constexpr (std::same_as<Value, bool>)
            value = text == "true";
        else if constexpr (std::same_as<Value, std::string>)
            value = text;
        else
            value = Value(parseReal(text).value());
    }

    std::vector<std::function<void(Options &, const Parameters &)>> m_readers;
};

/// "key=value, key=value".
std::string formatParameters(const Parameters &values);

} // namespace shiftlab
