#pragma once

#include "core/base/Files.h"
#include "core/base/MethodInfo.h"
#include "core/base/RunContext.h"
#include "core/data/Preprocessing.h"
#include "core/kinds/Scores.h"

// A kind of experiment is a struct in a folder of its own, listed in core/run/Kinds.h. It has
//
//     Task       which datasets play its roles: holders(), assign(), fill() and title()
//     Settings   what its runs must share to be compared: values(), read(), describe(), files()
//     Outcome    what a finished run keeps: isWhole(), answers(), variants() and dropModel()
//     info()     its KindInfo
//     check()    throws an InputError that says why, if a Request cannot work; it is quick
//     run()      executes a checked Request with a seeded context, or throws
//
// The three types are plain structs, which sessions store as they are.

namespace shiftlab {

class Workspace;

struct MethodChoice
{
    std::string id;
    Parameters parameters;

    auto operator<=>(const MethodChoice &) const = default;
};

/// How datasets are made ready for a method.
struct Preparation
{
    Preprocessing preprocessing = Preprocessing::Automatic;
    /// For runs from sessions of format 1 or 2: columns go by position, and rows are shuffled as
    /// they were then. Such a run can only be continued or replayed on the very same rows.
    bool asInVersion02 = false;
};

/// All that decides the result of one run of a kind.
template <typename Kind>
struct Request
{
    const MethodChoice &method; ///< With every parameter resolved.
    const Kind::Task &task;
    const Kind::Settings &settings;
    Preparation preparation;
    int trial = 0;
    std::uint64_t seed = 0;
};

template <typename Outcome>
struct Measured
{
    Scores scores;
    Outcome outcome;
};

/// What a role is in general terms: the colour of its button, and its key in JSON.
enum class Side { Source, Target, Auxiliary };

/// A part that a dataset plays in a task.
struct Role
{
    Side side = Side::Source;
    std::string letter; ///< On its button.
    std::string name;
};

/// What forms, tables and help know of a kind of experiment.
struct KindInfo
{
    std::string id;
    std::string name;
    std::vector<Role> roles; ///< In the order of its Task's holders().
    std::vector<MethodInfo> methods;
    std::vector<MethodChoice> startingMethods; ///< What a new plan compares.
    /// The scores that tables show, with their headings. The first is the one that counts.
    std::vector<std::pair<std::string, std::string>> scores;
    /// What a new plan starts with; nothing if its methods take no preprocessing.
    std::optional<Preprocessing> preprocessing;
    ParameterSchema settings; ///< Those of its Settings that a form shows.
    std::string answerNoun;   ///< What a row of its Outcome's answers() is called.
};

/// The first of `available` that is not among `taken`, or an empty name.
std::string firstIdle(const Strings &available, const Strings &taken);

} // namespace shiftlab
