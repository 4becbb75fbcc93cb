#include "core/kinds/transfer/TransferScores.h"

#include "core/deep/mucale/MuCaLe.h"
#include "core/linalg/Statistics.h"

namespace shiftlab {

namespace {

/// "two-seed", for the control of two networks.
std::string seedsName(std::size_t count)
{
    constexpr auto words = names("two", "three", "four", "five", "six", "seven", "eight");
    return fmt::format("{}-seed", words.at(count - 2));
}

/// The generic class of each of the new task's classes: the table's if it has them, or else one
/// that is learnt.
Labels groupsOfTask(const NewTask &task, const Strings &classes, const std::string &hierarchy,
                    Transferred &outcome, const std::stop_token &stop)
{

    try {
        Labels groups = parseHierarchy(hierarchy, classes).usableLevels().front().ofClass;
        outcome.errorsGroups = "the hierarchy";
        return groups;
    } catch (const InputError &) {
        outcome.errorsGroups = "k-means on the training set's fused features";
    }
    const LabelledRows &labelled = task.labelled();
    const Matrix rows =
        (*outcome.classified.stored->source)(labelled.rows, Eigen::placeholders::all);
    const int count = int(classes.size());
    return learntLevel(classMeans(rows, labelled.labels, count), usualGroupCount(count), 0, stop)
        .ofClass;
}

void countErrors(Representation &representation, const Labels &truth, const Labels &groups)
{
    const double percentEach = 100 / double(std::ssize(truth) - std::ranges::count(truth, noLabel));
    for (const auto [actual, predicted] :
         std::views::zip(truth, representation.predictions.labels)) {
        if (actual == noLabel || actual == predicted)
            continue;
        const bool within = actual < std::ssize(groups) && groups[actual] == groups[predicted];
        (within ? representation.errorsWithin : representation.errorsAcross) += percentEach;
    }
}

/// Fits one set of features after another.
class Evaluator
{
public:
    Evaluator(const NewTask &task, double progressFrom, double steps, RunContext &context)
        : m_task(task),
          m_progress(progressFrom),
          m_step((1 - progressFrom) / steps),
          m_context(context)
    {
    }

    TunedSvm tune(std::string_view name, const Matrix &train)
    {
        m_context.report(std::exchange(m_progress, m_progress + m_step),
                         fmt::format("{}: SVMs", name));
        return m_task.tune(train, m_context.stop());
    }

    Representation solve(std::string_view name, const Matrix &train, const Matrix &test,
                         const TunedSvm &tuned)
    {
        auto [classifier, predictions, scores] =
            m_task.solve(train, test, tuned.cost, m_context.stop());
        m_latest = std::move(classifier);
        return {std::string(name), std::move(scores), std::move(predictions)};
    }

    Representation evaluate(std::string_view name, const Matrix &train, const Matrix &test)
    {
        return solve(name, train, test, tune(name, train));
    }

    const Classifier &latest() const { return m_latest; }

private:
    const NewTask &m_task;
    double m_progress;
    double m_step;
    RunContext &m_context;
    Classifier m_latest;
};

/// The untouched features stand alone, unless cross-validation shows that the levels add to them.
/// Returns the map that weights the stored features.
Transform fuseWithUntouched(const TransferPart &train, const TransferPart &test,
                            Evaluator &evaluator, Transferred &outcome)
{
    const TunedSvm alone = evaluator.tune(untouchedName, train.untouched);
    auto &own = outcome.withBackbone.emplace(
        std::move(outcome.fused),
        evaluator.solve(untouchedName, train.untouched, test.untouched, alone),
        train.untouched.cols());

    const Embeddings &stored = *outcome.classified.stored;
    const auto weighted = [&](double levelWeight) {
        RowVector factors = RowVector::Constant(stored.source->cols(), levelWeight);
        factors.tail(own.width).setOnes();
        return Transform().scale(factors);
    };
    TunedSvm best = alone;
    for (const double weight : {0.5, 1.0}) {
        TunedSvm tuned = evaluator.tune(fusedName, weighted(weight)(*stored.source));
        if (tuned.clearlyBeats(alone) && tuned.merits.sum() > best.merits.sum()) {
            best = std::move(tuned);
            own.levelWeight = weight;
        }
    }
    Transform weights = weighted(own.levelWeight);
    outcome.fused =
        evaluator.solve(fusedName, weights(*stored.source), weights(*stored.target), best);
    return weights;
}

} // namespace

void scoreTransfer(const NewTask &task, const TransferPart &train, const TransferPart &test,
                   const std::string &hierarchy, double progressFrom, RunContext &context,
                   Transferred &outcome)
{
    const bool hasUntouched = train.untouched.size() > 0;
    Evaluator evaluator(task, progressFrom, double(train.levels.size() + (hasUntouched ? 5 : 2)),
                        context);
    for (std::size_t level = 0; level < train.levels.size(); ++level)
        outcome.levels.push_back(
            evaluator.evaluate(levelName(level), train.levels[level], test.levels[level]));
    outcome.seeds = evaluator.evaluate(seedsName(train.seeds.size()), joinedColumns(train.seeds),
                                       joinedColumns(test.seeds));
    outcome.fused = evaluator.evaluate(hasUntouched ? levelsOnlyName : fusedName,
                                       joinedColumns(train.levels), joinedColumns(test.levels));

    const auto everyFeature = [&](const TransferPart &part) {
        const Matrix levels = joinedColumns(part.levels);
        return share(hasUntouched ? joinedColumns(std::array{levels, part.untouched}) : levels);
    };
    Classified &classified = outcome.classified;
    classified.stored = {everyFeature(train), everyFeature(test)};
    if (hasUntouched) {
        classified.sourceMapping.embed = fuseWithUntouched(train, test, evaluator, outcome);
        if (outcome.withBackbone && outcome.withBackbone->levelWeight == 0)
            context.note("the levels add nothing clear to the untouched features in "
                         "cross-validation, so the classifier reads only those");
    }
    const Classifier &classifier = evaluator.latest();
    const Strings learnt(task.classNames().begin(),
                         task.classNames().begin() + classifier.classCount);
    classified.classNames = task.classNames();
    classified.heldOut = task.heldOut();
    classified.predictions = outcome.fused.predictions;
    classified.model = {
        .input = classified.sourceMapping, .classifier = classifier, .classNames = learnt};

    if (const Labels &truth = classified.heldOut.truth; !truth.empty() && !task.hasSets()) {
        const Labels groups = groupsOfTask(task, learnt, hierarchy, outcome, context.stop());
        for (Representation &level : outcome.levels)
            countErrors(level, truth, groups);
        countErrors(outcome.fused, truth, groups);
        countErrors(outcome.seeds, truth, groups);
        if (outcome.withBackbone) {
            countErrors(outcome.withBackbone->levelsOnly, truth, groups);
            countErrors(outcome.withBackbone->untouched, truth, groups);
        }
    }
}

} // namespace shiftlab
