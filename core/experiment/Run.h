#pragma once

#include "core/adapt/Model.h"
#include "core/data/Preprocessing.h"

#include <optional>

namespace shiftlab {

enum class Protocol {
    Full,    ///< Every source label.
    Sampled, ///< 20 source labels a class, or 8 if some class has under 20 rows.
    Semi,    ///< Sampled, plus 3 target labels a class, which are not scored.
};

constexpr auto choiceNames(Protocol /*unused*/)
{
    return names("full", "sampled", "semi");
}

/// Datasets by name. Each kind of experiment says what its roles are.
struct Task
{
    std::string source;
    std::string target;
    std::string auxiliary; ///< Empty in adaptation.

    bool uses(std::string_view dataset) const
    {
        return !dataset.empty() && (source == dataset || target == dataset || auxiliary == dataset);
    }
    auto operator<=>(const Task &) const = default;
};

struct MethodChoice
{
    std::string id;
    Parameters parameters;

    auto operator<=>(const MethodChoice &) const = default;
};

/// What runs must share for their scores to be comparable.
struct Conditions
{
    Preprocessing preprocessing = Preprocessing::None;
    Protocol protocol = Protocol::Full;

    /// Further conditions by key, such as `features`: what made them from the pictures.
    Parameters details;

    auto operator<=>(const Conditions &) const = default;
};

/// All that decides a run's result, with every parameter resolved.
struct RunSpec
{
    MethodChoice method;
    Task task;
    Conditions conditions;
    int trial = 0;
    std::uint64_t seed = 0;

    auto operator<=>(const RunSpec &) const = default;
};

enum class RunStatus { Done, Failed, Cancelled };

constexpr auto choiceNames(RunStatus /*unused*/)
{
    return names("done", "failed", "cancelled");
}

inline constexpr std::string_view accuracyScore = "accuracy";
inline constexpr std::string_view balancedAccuracyScore = "balanced-accuracy";

/// Percentages by name. One that cannot be measured is absent.
using Scores = std::map<std::string, double, std::less<>>;

std::optional<double> scoreOf(const Scores &scores, std::string_view name);

/// One of several things that a run measures, which summaries list each on its own.
struct Variant
{
    std::string name;
    Scores scores;
};

struct RunResult
{
    int id = 0; ///< Unique in its session.
    RunSpec spec;
    RunStatus status = RunStatus::Failed;
    std::string message; ///< Why it failed.
    double seconds = 0;
    Scores scores;
    std::vector<Variant> variants;
    RunLog log;

    // The rest is empty unless the run is done. Rows are in the target file's order.
    Strings classNames; ///< What the labels here and in the model index.
    Predictions predictions;
    Labels truth;               ///< Empty for an unlabelled target.
    Indices shots;              ///< The rows whose labels the method saw; they are not scored.
    std::optional<Model> model; ///< Preprocessing included.

    // Whatever else a kind of experiment keeps, by name.
    std::map<std::string, SharedMatrix, std::less<>> arrays;
    Parameters texts;

    std::string name; ///< The user's, if any.

    std::optional<double> accuracy() const { return scoreOf(scores, accuracyScore); }
};

using SharedRun = std::shared_ptr<const RunResult>;

std::string_view describe(Protocol protocol);

/// "histogram, semi".
std::string describe(const Conditions &conditions);

/// The same for a table's row, without what the method's kind of experiment does not use.
std::string describe(const Conditions &conditions, const MethodChoice &method);

/// The parameters that differ from the defaults: "dimensions=30".
std::string changedParameters(const MethodChoice &method);

/// The method's name in the window, with those parameters: "ILS (dimensions=30)".
std::string describe(const MethodChoice &method);

/// The run's name, or else its method's.
std::string describe(const RunResult &run);

} // namespace shiftlab
