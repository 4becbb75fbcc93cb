#pragma once

#include "app/cli/Command.h"

#include <memory>

// One function a subcommand, each defined in its own file and listed in main.cpp.
namespace shiftlab::cli {

std::unique_ptr<Command> methodsCommand();
std::unique_ptr<Command> inspectCommand();
std::unique_ptr<Command> extractCommand();
std::unique_ptr<Command> catalogueCommand();
std::unique_ptr<Command> runCommand();
std::unique_ptr<Command> verdictCommand();
std::unique_ptr<Command> suggestCommand();
std::unique_ptr<Command> labelsCommand();
std::unique_ptr<Command> benchmarkCommand();
std::unique_ptr<Command> retrieveCommand();
std::unique_ptr<Command> searchCommand();
std::unique_ptr<Command> studyCommand();
std::unique_ptr<Command> mergeCommand();
std::unique_ptr<Command> reportCommand();
std::unique_ptr<Command> slurmCommand();
std::unique_ptr<Command> distanceCommand();
std::unique_ptr<Command> transferCommand();
std::unique_ptr<Command> embedCommand();
std::unique_ptr<Command> showCommand();
std::unique_ptr<Command> predictCommand();
std::unique_ptr<Command> continueCommand();
std::unique_ptr<Command> networkCommand();
std::unique_ptr<Command> exportCommand();
std::unique_ptr<Command> addRunCommand();
std::unique_ptr<Command> replayCommand();
std::unique_ptr<Command> editCommand();
std::unique_ptr<Command> renameCommand();
std::unique_ptr<Command> duplicateCommand();
std::unique_ptr<Command> packCommand();
std::unique_ptr<Command> relinkCommand();

} // namespace shiftlab::cli
