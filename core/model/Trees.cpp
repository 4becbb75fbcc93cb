#include "core/model/Trees.h"

#include "core/model/Classifier.h"

#include <LightGBM/c_api.h>

#include <cmath>
#include <mutex>
#include <ranges>

namespace shiftlab {
namespace {

using Handle = std::unique_ptr<void, int (*)(void *)>;

void check(int status)
{
    if (status != 0)
        throw NumericalError("LightGBM could not grow trees: {}", trimmed(LGBM_GetLastError()));
}

/// Two classes need one tree a round, and more need one for each class.
int treesPerRound(int classCount)
{
    return classCount > 2 ? classCount : 1;
}

int roundsFor(int classCount)
{
    return std::clamp(600 / treesPerRound(classCount), 30, 100);
}

std::string settingsFor(Index rowCount, Index width, int classCount)
{
    return fmt::format(
        "objective={} num_class={} learning_rate={} num_leaves={} min_data_in_leaf={} "
        "feature_fraction={} extra_trees=true lambda_l2=1 max_bin=63 min_data_in_bin=1 "
        "use_missing=false force_col_wise=true deterministic=true seed=1 num_threads=1 "
        "metric=none verbosity=-1",
        classCount > 2 ? "multiclass" : "binary", treesPerRound(classCount),
        10.0 / roundsFor(classCount), std::clamp<Index>(rowCount / 250, 12, 63),
        std::clamp<Index>(rowCount / classCount / 4, 1, 5),
        width <= 4 ? 1 : std::min(0.5, 2 / std::sqrt(double(width))));
}

/// The model in LightGBM's text format. Every label below `classCount` occurs.
std::string boostedModel(const Matrix &rows, const Labels &labels, int classCount,
                         const std::stop_token &stop)
{
    // LightGBM keeps one thread count for the whole process, so it cannot follow each caller's
    // ThreadBudget.
    static std::once_flag once;
    std::call_once(once, [] { LGBM_SetMaxThreads(1); });

    const std::string settings = settingsFor(rows.rows(), rows.cols(), classCount);
    void *made = nullptr;
    check(LGBM_DatasetCreateFromMat(rows.data(), C_API_DTYPE_FLOAT64, int(rows.rows()),
                                    int(rows.cols()), 1, settings.c_str(), nullptr, &made));
    const Handle dataset(made, LGBM_DatasetFree);
    const auto targets = labels | std::ranges::to<std::vector<float>>();
    check(LGBM_DatasetSetField(dataset.get(), "label", targets.data(), int(targets.size()),
                               C_API_DTYPE_FLOAT32));
    check(LGBM_BoosterCreate(dataset.get(), settings.c_str(), &made));
    const Handle booster(made, LGBM_BoosterFree);

    // A round whose random columns give no split says that it has finished, but the next may not.
    for (int round = 0, finished = 0; round < roundsFor(classCount); ++round) {
        throwIfCancelled(stop);
        check(LGBM_BoosterUpdateOneIter(booster.get(), &finished));
    }

    std::string text(1 << 20, '\0');
    std::int64_t needed = 0;
    const auto save = [&] {
        check(LGBM_BoosterSaveModelToString(booster.get(), 0, -1, C_API_FEATURE_IMPORTANCE_SPLIT,
                                            std::ssize(text), &needed, text.data()));
    };
    save();
    const bool fitted = needed <= std::ssize(text);
    text.resize(needed);
    if (!fitted)
        save();
    return text;
}

/// Appends the trees of a model in LightGBM's text format. There each tree is some lines
/// `key=values`, and numbers its own splits and leaves from 0.
void readTrees(std::string_view text, TreesHead &trees)
{
    const int perRound = treesPerRound(int(trees.classes.size()));
    int firstSplit = 0;
    int firstLeaf = 0;
    const auto child = [&](double own) {
        return int(own < 0 ? own - firstLeaf : own + firstSplit);
    };
    for (const std::string_view line : split(text.substr(0, text.find("end of trees")), '\n')) {
        const std::string_view key = line.substr(0, line.find('='));
        const auto append = [&](auto &values, const auto &convert) {
            for (const std::string_view word : split(line.substr(key.size() + 1), ' ')) {
                if (const std::optional<double> number = parseReal(word))
                    values.push_back(convert(*number));
            }
        };
        if (key == "Tree") {
            firstSplit = int(trees.columns.size());
            firstLeaf = int(trees.leaves.size());
            trees.outputs.push_back(perRound == 1 ? 1 : int(trees.outputs.size()) % perRound);
        } else if (key == "num_leaves") {
            append(trees.roots, [&](double leaves) { return child(leaves > 1 ? 0 : -1); });
        } else if (key == "split_feature") {
            append(trees.columns, [](double column) { return int(column); });
        } else if (key == "threshold") {
            append(trees.thresholds, std::identity());
        } else if (key == "left_child") {
            append(trees.below, child);
        } else if (key == "right_child") {
            append(trees.above, child);
        } else if (key == "leaf_value") {
            append(trees.leaves, std::identity());
        }
    }
}

} // namespace

TreesHead fitTrees(const MatrixView &rows, const Labels &labels, const std::stop_token &stop)
{
    Labels numbered = labels;
    TreesHead trees{.inputWidth = rows.cols(), .classes = renumber(numbered)};
    const int classCount = int(trees.classes.size());
    if (classCount > 1)
        readTrees(boostedModel(rows, numbered, classCount, stop), trees);
    if (!trees.isWhole(trees.classes.back() + 1))
        throw NumericalError("LightGBM's trees are in a form that Shiftlab cannot read");
    return trees;
}

} // namespace shiftlab
