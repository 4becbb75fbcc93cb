#pragma once

#include "core/deep/mucale/Units.h"
#include "core/kinds/Classified.h"
#include "core/kinds/Kind.h"

namespace shiftlab {

/// Datasets by name. A role that is not assigned yet is empty.
struct TransferTask
{
    std::string source; ///< What the networks learn from.
    std::string train;  ///< The new task's labelled part. It may be the source itself.
    std::string test;

    std::vector<Strings> holders() const { return {{source}, {train}, {test}}; }
    /// The test set trades places with a dataset that takes its role or whose role it takes.
    void assign(Side side, const std::string &name);
    /// Keeps the roles whose datasets are available, and gives the others to idle ones.
    void fill(const Strings &available);
    std::string title(std::string_view arrow) const;

    auto operator<=>(const TransferTask &) const = default;
};

/// What stands between the classes of a sample that has several.
enum class LabelSeparator { None, Semicolon, Bar, Comma, Space };

constexpr auto choiceNames(LabelSeparator /*unused*/)
{
    return names("no", "semicolon", "bar", "comma", "space");
}

struct TransferSettings
{
    std::string hierarchy; ///< The text of its table. Without one, each run learns its own groups.

    LabelSeparator multiLabel = LabelSeparator::None;

    Parameters values() const;
    /// The hierarchy has a tab of its own, and is not in the form.
    void read(const Parameters &form);
    Strings describe() const;
    std::vector<std::string *> files() { return {}; }

    auto operator<=>(const TransferSettings &) const = default;
};

/// How linear SVMs do on the test set with one set of features.
struct Representation
{
    std::string name;
    Scores scores;
    Predictions predictions;
    // Percentages of the test rows that are taken for another class of the same generic class, and
    // for a class of another.
    double errorsWithin = 0;
    double errorsAcross = 0;
};

inline constexpr std::string_view fusedName = "mucale";
inline constexpr std::string_view levelsOnlyName = "levels-only";
inline constexpr std::string_view untouchedName = "untouched";

struct Transferred
{
    std::vector<Representation> levels; ///< The specific one first.
    Representation fused;
    Representation seeds; ///< The control: as many specific networks as there are levels, fused.
    /// The fused features' classifier. Its stored rows are those of the training and the test set.
    Classified classified;

    std::string hierarchy;    ///< The table of the generic classes that were given or learnt.
    std::string errorsGroups; ///< In words, where the test classes' generic classes came from.
    UnitReport units;
    std::array<Matrix, 2> filters; ///< firstFilters() of the specific and the generic network.

    /// Where the networks stand on a backbone or on features: the levels' fusion without those, and
    /// those alone. `fused` then has both.
    struct WithBackbone
    {
        Representation levelsOnly;
        Representation untouched;
        Index width = 0;        ///< Of the untouched features.
        double levelWeight = 0; ///< Of the levels beside them, from cross-validation.
    };
    std::optional<WithBackbone> withBackbone;

    /// In the order in which they are shown.
    std::vector<const Representation *> representations() const;
    /// One level as a classifier's outcome, whose mappings pick that level's features.
    Classified classifiedBy(std::size_t level) const;

    bool isWhole() const;
    /// A row for each test sample, with each representation's label.
    Matrix answers() const;
    std::vector<Variant> variants() const;
    void dropModel() { classified.dropModel(); }
};

/// Learn features on a source, then fit a classifier to another task's training set and score it
/// on its test set.
struct Transfer
{
    using Task = TransferTask;
    using Settings = TransferSettings;
    using Outcome = Transferred;

    static const KindInfo &info();
    static void check(const Request<Transfer> &request, const Workspace &workspace);
    static Measured<Transferred> run(const Request<Transfer> &request, const Workspace &workspace,
                                     RunContext &context);
};

} // namespace shiftlab
