#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/run/Registry.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

Json jsonOf(const MethodInfo &method)
{
    Json object{{"id", method.id},
                {"name", method.name},
                {"kind", kindOfMethod(method.id).id},
                {"description", method.description},
                {"parameters", Json::array()},
                {"presets", Json::object()}};
    for (const Parameter &parameter : method.schema.parameters) {
        object["parameters"].push_back({{"key", parameter.key},
                                        {"default", parameter.defaultValue},
                                        {"allowed", parameter.allowedValues()},
                                        {"help", parameter.help}});
    }
    for (const Preset &preset : method.schema.presets)
        object["presets"][preset.name] = preset.values;
    return object;
}

void printMethod(const MethodInfo &method)
{
    fmt::println("{}: {}", method.id, method.description);
    for (const Parameter &parameter : method.schema.parameters) {
        fmt::println("  {}={}  ({})\n      {}", parameter.key, parameter.defaultValue,
                     parameter.allowedValues(), parameter.help);
    }
    for (const Preset &preset : method.schema.presets) {
        fmt::println("  preset={}  ({})\n      {}", preset.name, formatParameters(preset.values),
                     preset.help);
    }
    fmt::println("");
}

class MethodsCommand final : public Command
{
    std::string name() const override { return "methods"; }
    std::string description() const override { return "List the methods and their parameters"; }

    std::vector<Option> options() override { return {{"METHOD", &m_only, "List this one alone"}}; }

    ExitStatus run() override
    {
        std::vector<MethodInfo> methods;
        for (const KindInfo *kind : allKinds())
            methods.append_range(kind->methods);
        if (!m_only.empty())
            methods = {methodNamed(m_only)};
        if (!json) {
            std::ranges::for_each(methods, printMethod);
            return Success;
        }
        Json result;
        for (const MethodInfo &method : methods)
            result["methods"].push_back(jsonOf(method));
        printJson(result);
        return Success;
    }

    std::string m_only;
};

} // namespace

std::unique_ptr<Command> methodsCommand()
{
    return std::make_unique<MethodsCommand>();
}

} // namespace shiftlab::cli
