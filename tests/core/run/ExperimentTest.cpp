#include "core/analysis/Comparison.h"
#include "core/analysis/Summary.h"
#include "core/kinds/adaptation/Split.h"
#include "core/run/Execute.h"
#include "core/session/Session.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

class ExperimentTest : public QObject
{
    Q_OBJECT

    static Split splitOf(const std::vector<SharedDataset> &datasets, Protocol protocol,
                         int trial = 0)
    {
        const RunSpec spec{.task = {"source", "target"},
                           .conditions = {.settings = AdaptationSettings{protocol}},
                           .trial = trial};
        return splitTask(spec.as<Adaptation>(), Workspace(datasets));
    }

    static SharedRun scoredRun(int id, const RunSpec &spec, double accuracy,
                               RunStatus status = RunStatus::Done)
    {
        return std::make_shared<RunResult>(
            RunResult{id, spec, status, {}, 0, {{"accuracy", accuracy}}});
    }

private Q_SLOTS:
    void protocolsRevealTheStatedLabels()
    {
        const auto domains = blobDomains();
        QCOMPARE(splitOf(domains, Protocol::Full).view.labelled.size(), 90);
        QCOMPARE(splitOf(domains, Protocol::Sampled).view.labelled.size(), 60);
        QCOMPARE(splitOf(domains, Protocol::Sampled).view.shots.size(), 0);
        QCOMPARE(splitOf({shared(Blobs{.rowsPerClass = 19}.make()), domains[1]}, Protocol::Sampled)
                     .view.labelled.size(),
                 24);

        const Split semi = splitOf(domains, Protocol::Semi);
        QCOMPARE(semi.view.shots.size(), 9);
        QCOMPARE(splitOf(domains, Protocol::Semi).view.shots.rows, semi.view.shots.rows);
        QCOMPARE_NE(splitOf(domains, Protocol::Semi, 1).view.shots.rows, semi.view.shots.rows);

        Labels predicted = semi.heldOut.truth;
        for (const Index row : semi.heldOut.shots)
            predicted[row] = (predicted[row] + 1) % 3;
        QCOMPARE(semi.heldOut.score(predicted).at("accuracy"), 100.0);
    }

    void methodsSeeTheTargetShuffled()
    {
        const auto domains = blobDomains();
        const Indices order = splitOf(domains, Protocol::Full).domains.preparedTarget->order;
        QCOMPARE_LT(
            std::ranges::count_if(order | std::views::take(30), [](Index row) { return row < 30; }),
            20);
        QVERIFY(splitOf(domains, Protocol::Full).view.target->rows->row(0)
                == domains[1]->features.row(order[0]));
    }

    void aMethodCannotReadTheTargetsLabelsOffItsOrder()
    {
        // Both files are sorted by class and equally long.
        const auto domains =
            std::vector{shared(Blobs{.rowsPerClass = 100}.make()),
                        shared(Blobs{.name = "target", .rowsPerClass = 100, .seed = 2}.make())};
        const auto accuracyOfCheat = [&](const Conditions &conditions, bool undoesShuffle) {
            const RunSpec spec{.task = {"source", "target"}, .conditions = conditions};
            const Split split = splitTask(spec.as<Adaptation>(), Workspace(domains));
            Labels guessed = split.view.labelled.labels; // The source's label in the same place.
            if (undoesShuffle) {
                const Indices fileRows = Random(300).permutation(300);
                for (Index row = 0; row < 300; ++row)
                    guessed[row] = split.heldOut.truth[fileRows[row] / 100 * 100];
            }
            const Predictions cheat = predictionsFrom(guessed, std::vector(300, 1.0F), 3);
            return split.heldOut.score(cheat.placedAt(split.domains.preparedTarget->order).labels)
                .at("accuracy");
        };
        for (const bool undoesShuffle : {false, true}) {
            QCOMPARE(accuracyOfCheat({.asInVersion02 = true}, undoesShuffle), 100.0);
            QCOMPARE_LT(accuracyOfCheat({}, undoesShuffle), 45);
        }
    }

    void severalSourcesArePooledAndGivenLabelsAreNotScored()
    {
        Dataset other = Blobs{.name = "other", .seed = 3}.make();
        other.classNames = {"A", "B", "d"};
        std::vector<SharedDataset> domains = blobDomains();
        domains.push_back(shared(other));
        const RunSpec spec{
            .task = AdaptationTask{{"source", "other"}, "target", {{0, "A"}, {31, "new"}}}};
        const Split split = splitTask(spec.as<Adaptation>(), Workspace(domains));
        QCOMPARE(split.view.labelled.size(), 180);
        QCOMPARE(std::ranges::count(split.view.source->parts, 1), 90);
        Strings classNames = split.classNames;
        std::ranges::sort(classNames);
        QCOMPARE(joined(classNames), "a, b, c, d, new");
        QCOMPARE(split.view.classCount, 5);
        QCOMPARE(std::ranges::count(split.heldOut.scoredTruth(), noLabel), 2);
    }

    void runsOnDifferentSplitFilesHaveDifferentSpaces()
    {
        const auto keyFor = [](const char *file) {
            return Session().spaceKey(
                {{"ils"}, {"a", "b"}, {.settings = AdaptationSettings{Protocol::Semi, file}}});
        };
        QCOMPARE_NE(keyFor("/one/splits.mat"), keyFor("/two/splits.mat"));
    }

    void classesAreMatchedByName()
    {
        Dataset target = Blobs{.name = "target", .seed = 2}.make();
        target.classNames = {"a", "d", "c"};
        const RunResult run = runMethod({"source-only"}, {shared(Blobs().make()), shared(target)});
        VERIFY_NEAR(run.accuracy().value(), 200.0 / 3, 1e-9);
        VERIFY_CONTAINS(joined(run.log.notes), "only in source: b");
        VERIFY_CONTAINS(joined(run.log.notes), "cannot teach: d");
    }

    void plansThatCannotRunAreRefused()
    {
        const Workspace workspace({shared(Blobs{.name = "one", .classes = 1}.make()),
                                   shared(Blobs{.name = "wide", .width = 13}.make()),
                                   shared(Blobs().make())});
        const auto refusal = [&](const Task &task, const MethodChoice &method) {
            return refusalOf([&] { plannedRuns({{task}, {method}}, workspace); });
        };
        VERIFY_CONTAINS(refusal({"one", "source"}, {"ils"}), "only the class 'a'");
        VERIFY_CONTAINS(refusal({"source", "wide"}, {"coral"}), "12 features and wide has 13");
        VERIFY_CONTAINS(refusal({"source", "one"}, {"ils", {{"dimensions", "-1"}}}),
                        "ils.dimensions");
        VERIFY_CONTAINS(refusal({"source", "one"}, {"isl"}),
                        "there are auto, baseline, source-only");
    }

    void aFailedRunLeavesTheOthersAlone()
    {
        const Workspace workspace(
            {shared(Blobs().make()), shared(Blobs{.name = "wide", .width = 13}.make())});
        Plan plan{.tasks = {{"source", "wide"}}, .methods = {{"coral"}, {"ils"}}, .trials = 3};
        plan.conditions.adaptation()->protocol = Protocol::Semi;
        const auto together = executeAll(plannedRuns(plan, workspace), workspace, {.threads = 2});
        const auto inTurn = executeAll(plannedRuns(plan, workspace), workspace, {.threads = 1});
        for (std::size_t i = 0; i < 6; ++i) {
            QVERIFY(together[i]->status == (i % 2 == 0 ? RunStatus::Failed : RunStatus::Done));
            QVERIFY(i % 2 == 0
                    || together[i]->classified()->predictions.labels
                           == inTurn[i]->classified()->predictions.labels);
        }
        QCOMPARE(summarise(together).size(), 1U);
    }

    void summariesNeverMixConditions()
    {
        const RunSpec full{{"ils"}, {"a", "b"}};
        const RunSpec secondTrial{{"ils"}, {"a", "b"}, {}, 1};
        const auto rows = summarise(
            {scoredRun(1, full, 10), scoredRun(2, full, 10), scoredRun(3, secondTrial, 30),
             scoredRun(4, {{"ils"}, {"b", "a"}}, 60),
             scoredRun(5, {{"ils"}, {"a", "c"}}, 0, RunStatus::Cancelled),
             scoredRun(6, {{"ils"}, {"a", "b"}, {.settings = AdaptationSettings{Protocol::Semi}}},
                       90),
             scoredRun(7, {{"ils"}, {"a", "b"}, {.features = "hog"}}, 70)});
        QCOMPARE(joined(rows | std::views::transform(&SummaryRow::key)),
                 "ils (full), ils (semi), ils (hog, full)");
        QCOMPARE(rows[0].scores.at("accuracy"), 40.0);
        QCOMPARE(rows[0].runCount, 3);
    }

    void aViewStartsWithTheLatestRunOfEachMethod()
    {
        const std::vector runs{
            scoredRun(1, {{"ils"}, {"a", "b"}}, 1), scoredRun(2, {{"coral"}, {"a", "b"}}, 1),
            scoredRun(3, {{"ils"}, {"a", "b"}}, 1), scoredRun(4, {{"ils"}, {"b", "a"}}, 1)};
        QCOMPARE(tasksOf(runs, Adaptation::info()).size(), 2U);
        QCOMPARE(usualRunsAmong(runsOfTask(runs, {"a", "b"})), std::vector({runs[1], runs[2]}));
        QVERIFY(areCounterparts(*runs[0], *runs[3]) && !areCounterparts(*runs[1], *runs[3]));
    }
};

SHIFTLAB_TEST(ExperimentTest)
#include "ExperimentTest.moc"
