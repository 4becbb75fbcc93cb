#include "core/adapt/baseline/Blending.h"

#include "core/base/Text.h"
#include "core/base/Threads.h"
#include "core/linalg/Statistics.h"
#include "core/model/ClassScores.h"
#include "core/model/KernelModels.h"
#include "core/model/LinearModels.h"
#include "core/model/Trees.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

namespace shiftlab {
namespace {

using Member = BlendHead::Member;
using Learner = std::function<decltype(Member::head)(const MatrixView &, const Labels &)>;

/// Trees read one column at a time and need a tree for each class, so beyond these sizes they cost
/// much and add little.
constexpr Index mostTreeColumns = 512;
constexpr int mostTreeClasses = 50;

/// Folds are added until they hold out this many rows.
constexpr Index enoughHeldOut = 700;
/// A source with more rows than this can spare its held-out rows, and is not fitted again.
constexpr Index plentyOfRows = 20'000;

/// A model's weight falls by a factor e for each such gap to the least error, widened by that
/// error's own uncertainty. The best model on the source is seldom the best after a shift, so only
/// a large gap counts.
constexpr double errorPerFold = 0.03;
constexpr double leastWeight = 0.05;

struct Fold
{
    Indices kept;
    Indices held;
};

/// Up to three folds, which divide each class evenly. A class's only row is never held out.
std::vector<Fold> foldsOf(const Labels &labels, int classCount)
{
    const Index size = std::ssize(labels);
    const Index period = size > plentyOfRows ? size / 2000 : 3;
    std::vector<Fold> folds(std::min<Index>(1 + period * enoughHeldOut / size, 3));
    const std::vector<Indices> members = rowsByClass(labels, classCount);
    Indices seen(classCount);
    for (const auto [row, label] : std::views::enumerate(labels)) {
        const Index turn = members[label].size() > 1 ? seen[label]++ % period : -1;
        for (auto [number, fold] : std::views::enumerate(folds))
            (turn == number ? fold.held : fold.kept).push_back(row);
    }
    std::erase_if(folds, [](const Fold &fold) { return fold.held.empty(); });
    return folds;
}

/// A learner's model of all the rows, and what its models of the folds said of the held-out ones.
struct Trial
{
    Member member;
    Matrix heldOut;
    double error = 0;
};

std::vector<Trial> crossValidate(const std::vector<Learner> &learners, const Matrix &rows,
                                 const Labels &labels, const std::vector<Fold> &folds,
                                 const std::stop_token &stop)
{
    using Eigen::placeholders::all;
    const int classCount = std::ranges::max(labels) + 1;
    Indices starts{0};
    for (const Fold &fold : folds)
        starts.push_back(starts.back() + std::ssize(fold.held));
    std::vector<Trial> trials(learners.size(), {.heldOut = Matrix(starts.back(), classCount)});

    const bool fitsAgain = rows.rows() <= plentyOfRows || folds.empty();
    const auto fit = [&](Index job) {
        const Learner &learn = learners[job % learners.size()];
        Trial &trial = trials[job % learners.size()];
        const std::size_t number = job / learners.size();
        if (number == folds.size()) {
            trial.member.head = learn(rows, labels);
            return;
        }
        const auto &[kept, held] = folds[number];
        Member member{learn(Matrix(rows(kept, all)), labelsAt(labels, kept))};
        trial.heldOut.middleRows(starts[number], std::ssize(held)) =
            member.probabilities(Matrix(rows(held, all)), classCount, stop);
        if (!fitsAgain)
            trial.member = std::move(member);
    };
    parallelFor(std::ssize(learners) * (std::ssize(folds) + Index(fitsAgain)), fit, stop);
    return trials;
}

} // namespace

double Blend::linearStanding() const
{
    const Member &first = head.members.front();
    return std::holds_alternative<LinearHead>(first.head)
               ? first.weight
                     / std::ranges::max(head.members | std::views::transform(&Member::weight))
               : 0;
}

std::string Blend::describe() const
{
    constexpr std::array names{"a linear model", "a kernel model", "boosted trees"};
    Strings parts;
    for (const Member &member : head.members)
        parts.push_back(
            fmt::format("{} (weight {:.2f})", names.at(member.head.index()), member.weight));
    return joined(parts);
}

Blend fitBlend(const Matrix &rows, const Labels &labels, const RowVector &distanceWeights,
               const std::stop_token &stop)
{
    const int classCount = std::ranges::max(labels) + 1;
    std::vector<Learner> learners{[&](const MatrixView &x, const Labels &y) {
                                      return fitLogistic(x, y, Vector::Ones(x.rows()), stop);
                                  },
                                  [&](const MatrixView &x, const Labels &y) {
                                      return fitKernelRidge(x, y, distanceWeights, stop);
                                  }};
    if (rows.cols() <= mostTreeColumns && classCount <= mostTreeClasses)
        learners.emplace_back(
            [&](const MatrixView &x, const Labels &y) { return fitTrees(x, y, stop); });

    const std::vector<Fold> folds = foldsOf(labels, classCount);
    Labels truth;
    for (const Fold &fold : folds)
        truth.append_range(labelsAt(labels, fold.held));
    std::vector<Trial> trials = crossValidate(learners, rows, labels, folds, stop);
    for (Trial &trial : trials) {
        trial.member.calibration = fitCalibration(trial.heldOut, truth);
        trial.error = 1 - agreement(bestClasses(trial.heldOut), truth);
    }

    const double least = std::ranges::min(trials | std::views::transform(&Trial::error));
    const double uncertainty = std::sqrt(least * (1 - least) / double(truth.size() + 1));
    for (Trial &trial : trials)
        trial.member.weight = std::exp((least - trial.error) / (errorPerFold + uncertainty));
    std::erase_if(trials, [](const Trial &trial) { return trial.member.weight < leastWeight; });
    double total = 0;
    for (const Trial &trial : trials)
        total += trial.member.weight;

    Blend blend;
    Matrix heldOut = Matrix::Zero(std::ssize(truth), classCount);
    for (Trial &trial : trials) {
        trial.member.weight /= total;
        heldOut += trial.member.weight * trial.member.calibration(trial.heldOut);
        blend.head.members.push_back(std::move(trial.member));
    }
    if (!truth.empty()) {
        blend.error = 1 - agreement(bestClasses(heldOut), truth);
        blend.confidence = meanConfidence(heldOut);
    }
    return blend;
}

} // namespace shiftlab
