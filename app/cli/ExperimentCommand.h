#pragma once

#include "app/cli/Command.h"
#include "core/kinds/Workspace.h"
#include "core/run/Plan.h"
#include "core/session/Session.h"

namespace shiftlab::cli {

/// Applies one --set to the method that it names.
void applySetting(std::string_view setting, std::vector<MethodChoice> &methods);

/// What --method and --set ask for, or an InputError.
std::vector<MethodChoice> chosenMethods(const Strings &ids, const Strings &settings);

/// What `run` and `benchmark` share: everything but their tasks.
class ExperimentCommand : public Command
{
public:
    std::vector<Option> options() final;
    ExitStatus run() final;

protected:
    virtual std::vector<Option> datasetOptions() = 0;
    virtual std::vector<SharedDataset> loadInputs(const std::string &backbone) const = 0;
    virtual std::vector<Task> tasks(const Strings &datasetNames) const = 0;

    /// Gives the session the labels that the user has for its targets, and returns their files.
    virtual std::vector<Path> addLabelsTo(Session & /*session*/,
                                          const Workspace & /*workspace*/) const
    {
        return {};
    }
    /// Where --preprocess is not given.
    virtual Preprocessing usualPreprocessing() const { return Conditions().preprocessing; }

private:
    Conditions conditions() const;
    Plan planWithoutTasks() const;

    Strings m_methods;
    Strings m_settings;
    std::string m_preprocessing;
    std::string m_backbone;
    std::string m_protocol;
    std::string m_splits;
    std::string m_selection;
    bool m_openSet = false;
    bool m_controls = false;
    int m_trials = Plan().trials;
    std::uint64_t m_seed = Plan().seed;
    std::string m_predictionsFile;
    bool m_probabilities = false;
    std::string m_sessionFile;
};

} // namespace shiftlab::cli
