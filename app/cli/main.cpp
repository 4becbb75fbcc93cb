#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "core/base/Error.h"
#include "core/base/OutputFile.h"
#include "core/base/Threads.h"
#include "core/base/Version.h"
#include "core/deep/Device.h"
#include "core/platform/Allocator.h"
#include "core/platform/Process.h"

#include <CLI/CLI.hpp>

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::cli;

namespace {

std::vector<std::unique_ptr<Command>> allCommands()
{
    std::vector<std::unique_ptr<Command>> commands;
    for (const auto make : {
             methodsCommand,  inspectCommand,  extractCommand,   catalogueCommand, runCommand,
             verdictCommand,  suggestCommand,  labelsCommand,    benchmarkCommand, retrieveCommand,
             searchCommand,   studyCommand,    mergeCommand,     reportCommand,    slurmCommand,
             distanceCommand, transferCommand, embedCommand,     showCommand,      predictCommand,
             continueCommand, networkCommand,  exportCommand,    addRunCommand,    replayCommand,
             editCommand,     renameCommand,   duplicateCommand, packCommand,      relinkCommand,
         }) {
        commands.push_back(make());
    }
    return commands;
}

void addOption(CLI::App &parser, const Option &option)
{
    const auto add = [&]<typename Value>(Value *value) {
        if constexpr (std::same_as<Value, bool>)
            return parser.add_flag(option.name, *value, option.help);
        else if constexpr (std::same_as<Value, Strings> || std::same_as<Value, std::vector<int>>)
            return parser.add_option(option.name, *value, option.help)
                ->allow_extra_args(!option.name.starts_with('-'));
        else if constexpr (requires { value->has_value(); })
            return parser.add_option(option.name, *value, option.help);
        else
            return parser.add_option(option.name, *value, option.help)->capture_default_str();
    };
    std::visit(add, option.value)->required(option.required);
}

/// Where networks compute, as it was typed.
struct DeviceOptions
{
    std::string device = nameOf(Device::Automatic);
    std::string precision = nameOf(Precision::Automatic);
};

void addCommand(CLI::App &program, Command &command, DeviceOptions &networks)
{
    CLI::App &parser = *program.add_subcommand(command.name(), command.description());
    for (const Option &option : command.options())
        addOption(parser, option);
    parser.add_flag("--json", command.json, "Print the result as JSON");
    parser.add_option("--threads", command.threads, "Cores to use; all by default")
        ->check(CLI::Range(1, 4096));
    parser.add_option("--device", networks.device, "Where networks compute: auto, cpu or cuda");
    parser.add_option("--precision", networks.precision, "Of networks: auto or float32");
}

/// Results wait in the stream's buffer, so a full disk may show only now.
void requireOutputWritten()
{
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throwFileError("standard output", "write");
}

ExitStatus parseAndRun(int argc, char **argv)
{
    CLI::App program("Adapt a model from one dataset to another, and compare the methods.",
                     "shiftlab-cli");
    program.set_version_flag("--version", std::string(shiftlab::version()));
    program.require_subcommand(0, 1);
    const auto commands = allCommands();
    DeviceOptions networks;
    for (const auto &command : commands)
        addCommand(program, *command, networks);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success &request) {
        program.exit(request);
        return Success;
    } catch (const CLI::ParseError &error) {
        throw InputError("{} (see --help)", error.what());
    }

    for (const auto &command : commands) {
        if (!program.got_subcommand(command->name()))
            continue;
        command->threads =
            command->threads > 0 ? std::min(command->threads, coreCount()) : coreCount();
        const ThreadBudget budget(command->threads);
        chooseDevice({parseChoice<Device>(networks.device, "--device"),
                      parseChoice<Precision>(networks.precision, "--precision"), command->threads});
        try {
            return command->run();
        } catch (const std::system_error &) {
            requireOutputWritten(); // fmt's own message does not say which file failed.
            throw;
        }
    }
    throw InputError("name a command: {} (see --help)",
                     joined(commands | std::views::transform(&Command::name)));
}

} // namespace

int main(int argc, char **argv)
{
    keepFreedMemory();
    try {
        const ExitStatus status = parseAndRun(argc, argv);
        requireOutputWritten();
        exitQuickly(status);
    } catch (const std::exception &error) {
        printMessage(messageOf(error));
        return dynamic_cast<const InputError *>(&error) ? BadInput : RunFailed;
    }
}
