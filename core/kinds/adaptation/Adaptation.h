#pragma once

#include "core/adapt/Validation.h"
#include "core/kinds/Classified.h"
#include "core/kinds/Kind.h"

namespace shiftlab {

/// Class names that the user gave to some rows of a dataset, by row.
using GivenLabels = std::map<Index, std::string>;

/// Datasets by name. A role that is not assigned yet is empty.
struct AdaptationTask
{
    Strings sources; ///< Methods see them pooled.
    std::string target;
    GivenLabels given; ///< Of the target. Methods get them all, and those rows are not scored.

    std::vector<Strings> holders() const;
    /// A dataset that holds the other role trades places.
    void assign(Side side, const std::string &name);
    /// Adds one more source, or takes one of several away.
    void toggleSource(const std::string &name);
    /// Keeps the roles whose datasets are available, and gives the others to idle ones.
    void fill(const Strings &available);
    std::string title(std::string_view arrow) const;

    auto operator<=>(const AdaptationTask &) const = default;
};

enum class Protocol {
    Full,    ///< Every source label.
    Sampled, ///< 20 source labels a class, or 8 if some class has under 20 rows.
    Semi,    ///< Sampled, plus 3 target labels a class, which are not scored.
};

constexpr auto choiceNames(Protocol /*unused*/)
{
    return names("full", "sampled", "semi");
}

std::string_view describe(Protocol protocol);

struct AdaptationSettings
{
    Protocol protocol = Protocol::Full;
    /// A published split file, or a folder of them. Its rows take the place of the random ones of
    /// the sampled and semi protocols, with a split for each trial.
    std::string splits;
    /// Gives each run a score that needs no target labels, by which a sweep's best point is chosen.
    std::optional<Validation> selection;
    /// Methods that score unfamiliarity then predict no class for a sample of no known class.
    bool openSet = false;

    /// Those that are set, as JSON and forms spell them. The protocol is not among them.
    Parameters values() const;
    /// Takes what a form for KindInfo::settings holds.
    void read(const Parameters &form);
    Strings describe() const;
    std::vector<std::string *> files() { return {&splits}; }

    auto operator<=>(const AdaptationSettings &) const = default;
};

/// The name of the score that AdaptationSettings::selection gives.
inline constexpr std::string_view validationScoreName = "validation";

/// Learn from labelled sources, and classify a target.
struct Adaptation
{
    using Task = AdaptationTask;
    using Settings = AdaptationSettings;
    using Outcome = Classified;

    static const KindInfo &info();
    static void check(const Request<Adaptation> &request, const Workspace &workspace);
    static Measured<Classified> run(const Request<Adaptation> &request, const Workspace &workspace,
                                    RunContext &context);
};

} // namespace shiftlab
