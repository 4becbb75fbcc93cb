#pragma once

#include "core/run/Kinds.h"

namespace shiftlab {

/// Which datasets play which roles, in any kind of experiment.
struct Task : AllKinds::Task
{
    using variant::variant;
    /// An adaptation task.
    Task(const std::string &source, const std::string &target)
        : variant(AdaptationTask{{source}, target})
    {
    }

    const KindInfo &kind() const;

    /// The datasets on one side; none if that role is not assigned.
    Strings on(Side side) const;
    /// The same as one name, which may be empty: "a + b".
    std::string name(Side side) const;
    std::string source() const { return name(Side::Source); }
    std::string target() const { return name(Side::Target); }
    bool uses(std::string_view dataset) const;
    /// "amazon → webcam".
    std::string title(std::string_view arrow = " → ") const;

    void assign(Side side, const std::string &dataset);
    void fill(const Strings &available);

    friend void serialiseWith(auto &serialiser, std::same_as<Task> auto &task)
    {
        serialiser(static_cast<AllKinds::Task &>(task));
    }
};

/// What runs must share for their scores to be comparable.
struct Conditions
{
    Preprocessing preprocessing = Preprocessing::Automatic;
    AllKinds::Settings settings;
    std::string features; ///< What made them from pictures: "resnet18", or "hog/resnet18" for two.
    bool asInVersion02 = false; ///< See Preparation.

    const KindInfo &kind() const;
    Preparation preparation() const { return {preprocessing, asInVersion02}; }

    // Null in any other kind of experiment.
    AdaptationSettings *adaptation() { return std::get_if<AdaptationSettings>(&settings); }
    const AdaptationSettings *adaptation() const
    {
        return std::get_if<AdaptationSettings>(&settings);
    }

    /// The settings as JSON and forms spell them, where they are not at their defaults.
    Parameters values() const;
    /// Takes what a form for KindInfo::settings holds.
    void read(const Parameters &form);
    /// The paths among the settings, some of which may be empty.
    std::vector<std::string *> files();

    auto operator<=>(const Conditions &) const = default;
};

/// What a new plan of a kind starts with.
Task emptyTaskOf(const KindInfo &kind);
Conditions startingConditionsOf(const KindInfo &kind);

/// "hog, histogram, semi".
std::string describe(const Conditions &conditions);

} // namespace shiftlab
