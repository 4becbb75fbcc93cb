#pragma once

#include "core/run/Registry.h"
#include "core/run/Task.h"

namespace shiftlab {

/// All that decides a run's result, with every parameter resolved.
struct RunSpec
{
    MethodChoice method;
    Task task;
    Conditions conditions;
    int trial = 0;
    std::uint64_t seed = 0;

    const KindInfo &kind() const { return task.kind(); }

    template <typename Kind>
    bool is() const
    {
        return std::holds_alternative<typename Kind::Task>(task);
    }

    /// It must be of that kind.
    template <typename Kind>
    Request<Kind> as() const
    {
        return {method,
                std::get<typename Kind::Task>(task),
                std::get<typename Kind::Settings>(conditions.settings),
                conditions.preparation(),
                trial,
                seed};
    }

    auto operator<=>(const RunSpec &) const = default;
};

enum class RunStatus { Done, Failed, Cancelled };

constexpr auto choiceNames(RunStatus /*unused*/)
{
    return names("done", "failed", "cancelled");
}

using Outcome = AllKinds::Outcome;

struct RunResult
{
    int id = 0; ///< Unique in its session.
    RunSpec spec;
    RunStatus status = RunStatus::Failed;
    std::string message; ///< Why it failed.
    double seconds = 0;
    Scores scores;
    RunLog log;
    std::shared_ptr<const Outcome> outcome; ///< Null unless the run is done.
    std::string name;                       ///< The user's, if any.

    std::optional<double> accuracy() const { return scoreOf(scores, accuracyScore); }
    std::vector<Variant> variants() const;

    /// Null unless it is a finished run with that kind of outcome.
    template <typename KindOutcome>
    const KindOutcome *outcomeAs() const
    {
        return std::get_if<KindOutcome>(outcome.get());
    }

    /// Null unless it is a finished run that classified its target.
    const Classified *classified() const;
    /// Null unless it has kept a classifier's model.
    const Model *model() const;
    /// Its network as safetensors: the trained one, or the state in which training stopped. Empty
    /// if it has none.
    std::string_view network() const;
};

using SharedRun = std::shared_ptr<const RunResult>;

/// The run's name, or else its method's.
std::string describe(const RunResult &run);

std::vector<SharedRun> runsOfKind(std::vector<SharedRun> runs, const KindInfo &kind);

/// The run's network as a safetensors file, without the optimiser's state. Throws an InputError if
/// it has none.
std::string networkFileOf(const RunResult &run);

} // namespace shiftlab
