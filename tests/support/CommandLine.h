#pragma once

#include "core/base/Text.h"

#include <nlohmann/json.hpp>

namespace shiftlab::testing {

struct CommandResult
{
    int status = -1; ///< -1 if the program crashed.
    std::string output;
    std::string errors;

    nlohmann::json json() const { return nlohmann::json::parse(output); }
};

CommandResult runProgram(const std::string &program, const Strings &arguments);

/// Runs the real shiftlab-cli.
CommandResult runCli(const Strings &arguments);

} // namespace shiftlab::testing
