#pragma once

#include "core/base/Text.h"

#include <functional>
#include <optional>
#include <variant>

namespace shiftlab::cli {

enum ExitStatus { Success = 0, RunFailed = 1, BadInput = 2 };

struct Option
{
    std::string name; ///< "--source", or "DATASET" for a positional argument.
    std::variant<bool *, int *, std::uint64_t *, double *, std::string *, Strings *,
                 std::vector<int> *, std::optional<std::string> *, std::optional<std::uint64_t> *>
        value;
    std::string help;
    bool required = false;
};

/// A subcommand: its options, bound to its members, and what it does with them. Only main.cpp
/// knows the parser.
class Command
{
public:
    virtual ~Command() = default;

    virtual std::string name() const = 0;
    virtual std::string description() const = 0;
    virtual std::vector<Option> options() = 0;

    /// An InputError ends the program with its message and BadInput.
    virtual ExitStatus run() = 0;

    // Options that every command takes.
    bool json = false;
    int threads = 0;
};

} // namespace shiftlab::cli
