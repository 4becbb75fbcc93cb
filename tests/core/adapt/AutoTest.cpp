#include "core/analysis/Confusion.h"
#include "core/run/Execute.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

#include <numbers>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Each case that `auto` and `baseline` tell apart, on synthetic data.
class AutoTest : public QObject
{
    Q_OBJECT

    using Domains = std::vector<SharedDataset>;

    /// Two classes that overlap in 20 noisy columns. The second has this share, and lies so far
    /// away in each of four columns; `shift` moves the last ten.
    static SharedDataset twoClasses(const char *name, double share, double apart, double shift,
                                    std::uint64_t seed)
    {
        Random random(seed);
        Dataset dataset{.name = name, .features = random.normal(1000, 20)};
        dataset.features.rightCols(10).array() += shift;
        Strings classes;
        for (auto row : dataset.features.rowwise()) {
            classes.emplace_back(random.uniform() < share ? "rare" : "usual");
            row.head(4).array() += classes.back() == "rare" ? apart : 0;
        }
        dataset.setLabels(classes);
        return shared(sealed(std::move(dataset)));
    }

    static SharedDataset rings(const char *name, double shift, std::uint64_t seed)
    {
        Random random(seed);
        Dataset dataset{.name = name, .features = 0.1 * random.normal(300, 2).array() + shift};
        Strings classes;
        for (Index row = 0; row < dataset.size(); ++row) {
            const double angle = random.uniform(0, 2 * std::numbers::pi);
            dataset.features.row(row) +=
                double(1 + row % 2) * RowVector{{std::cos(angle), std::sin(angle)}};
            classes.push_back(std::to_string(row % 2));
        }
        dataset.setLabels(classes);
        return shared(sealed(std::move(dataset)));
    }

    static SharedDataset firstClasses(const Blobs &blobs, int count)
    {
        const Dataset all = blobs.make();
        return rowsWhere(all, [&](Index row) { return all.labels[row] < count; });
    }

    static SharedDataset sample(const std::string &name)
    {
        return shared(loadFile(fixture("cases/" + name)));
    }

    static RunResult runTask(const char *method, const AdaptationTask &task, const Domains &domains)
    {
        RunContext context;
        return execute({{method}, task}, Workspace(domains), context);
    }

    static double accuracy(const char *method, const Domains &domains)
    {
        return runMethod({method}, domains).accuracy().value();
    }

    static double accuracyOn(const Dataset &rows, const Model &model)
    {
        RunContext context;
        const Labels labels = classify(model, rows, context).labels;
        double right = 0;
        for (Index row = 0; row < rows.size(); ++row)
            right += double(labels[row] != noLabel
                            && model.classNames[labels[row]] == rows.classOf(row));
        return 100 * right / double(rows.size());
    }

    static double shareOf(const std::string &name, const RunResult &run)
    {
        const Classified &outcome = *run.classified();
        return outcome.predictions.classShares()[std::ranges::find(outcome.classNames, name)
                                                 - outcome.classNames.begin()];
    }

    const SharedDataset m_sixClasses = shared(Blobs{.classes = 6, .rowsPerClass = 60}.make());

private Q_SLOTS:
    void baselineLeavesOutAModelThatFailsOnTheSource()
    {
        const RunResult run = runMethod({"baseline"}, {rings("s", 0, 1), rings("t", 0, 2)});
        QCOMPARE_GE(run.accuracy().value(), 99);
        QVERIFY(!joined(run.log.notes).contains("linear"));
    }

    void baselineIgnoresTheUnlabelledTarget()
    {
        const Dataset probe = Blobs{"probe", 6, 10, 12, 2, 5}.make();
        const auto answersAfter = [&](double shift) {
            const SharedDataset target = shared(Blobs{"target", 6, 30, 12, shift, 2}.make());
            return runMethod({"baseline"}, {m_sixClasses, target})
                .model()
                ->classify(probe.features);
        };
        QVERIFY(answersAfter(0).probabilities == answersAfter(3).probabilities);
    }

    void withNoShiftAutoIsBaselineAndBothAreCalibrated()
    {
        const Domains domains{twoClasses("s", 0.3, 0.7, 0, 1), twoClasses("t", 0.3, 0.7, 0, 2)};
        const RunResult run = runMethod({"auto"}, domains);
        VERIFY_CONTAINS(joined(run.log.notes), "no shift was found");
        const Predictions &predictions = run.classified()->predictions;
        QCOMPARE(predictions.labels,
                 runMethod({"baseline"}, domains).classified()->predictions.labels);
        VERIFY_NEAR(100 * predictions.probabilities.rowwise().maxCoeff().mean(), *run.accuracy(),
                    3);
    }

    void aChangedBalanceIsEstimatedAndUsed()
    {
        const SharedDataset source = twoClasses("s", 0.5, 0.8, 0, 1);
        for (const double shift : {0.0, 0.5}) {
            const Domains domains{source, twoClasses("t", 0.1, 0.8, shift, 2)};
            const RunResult run = runMethod({"auto"}, domains);
            QCOMPARE_GE(run.accuracy().value(), accuracy("baseline", domains) + 4);
            VERIFY_CONTAINS(joined(run.log.notes),
                            shift > 0 ? "overlap" : "only the class balance");
            VERIFY_CONTAINS(joined(run.log.notes), "rare from 0.");
            if (shift == 0)
                VERIFY_NEAR(shareOf("rare", run), 0.1, 0.05);
        }
    }

    void aShiftIsUndoneForNewRowsToo()
    {
        for (const double shift : {4.0, 20.0}) {
            Dataset moved = Blobs{"target", 6, 100, 12, 0, 2}.make();
            moved.features.rowwise() += RowVector(shift * Random(4).normal(1, 12));
            const Domains domains{m_sixClasses,
                                  rowsWhere(moved, [](Index row) { return row % 5 == 0; })};
            const RunResult run = runMethod({"auto"}, domains);
            QCOMPARE_LE(accuracy("baseline", domains), 90);
            QCOMPARE_GE(accuracyOn(moved, *run.model()), 98);
            VERIFY_CONTAINS(joined(run.log.notes), "fit the source's class balance");
        }
    }

    void absentClassesAreNotForcedOnAShiftedTarget()
    {
        const RunResult run =
            runMethod({"auto"}, {m_sixClasses, firstClasses({"target", 6, 60, 12, 1, 2}, 2)});
        QCOMPARE_GE(run.accuracy().value(), 98);
        QCOMPARE_GE(shareOf("a", run) + shareOf("b", run), 0.95);
    }

    void curvedClassesAreNotCutByLines()
    {
        QCOMPARE_GE(accuracy("auto", {rings("s", 0, 1), rings("t", 0.6, 2)}), 98);
    }

    void theHardCasesHold()
    {
        const SharedDataset source = sample("few-classes/s.npz");
        QCOMPARE(accuracy("auto", {source, sample("few-classes/t-one.npz")}), 100);
        const RunResult few = runMethod({"auto"}, {source, sample("few-classes/t-few.npz")});
        QCOMPARE_GE(accuracyOn(*sample("few-classes/t-all.npz"), *few.model()), 94.5);
        QCOMPARE(accuracy("auto", {sample("units/units_s.csv"), sample("units/units_t.csv")}), 100);
        QCOMPARE_GE(accuracy("auto", {sample("many-classes/s.npz"), sample("many-classes/t.npz")}),
                    99);
    }

    void aMisleadingSourceCountsForNothing()
    {
        Dataset wrong = Blobs{"wrong", 6, 60, 12, 0, 3}.make();
        for (int &label : wrong.labels)
            label = (label + 1) % 6;
        const Domains domains{m_sixClasses, shared(Blobs{"also", 6, 60, 12, 0, 4}.make()),
                              shared(sealed(std::move(wrong))),
                              shared(Blobs{"target", 6, 30, 12, 0, 2}.make())};
        const RunResult run = runTask("auto", {{"source", "also", "wrong"}, "target"}, domains);
        VERIFY_CONTAINS(joined(run.log.notes), ", 0.00");
        QCOMPARE_GE(run.classified()->predictions.probabilities.rowwise().maxCoeff().mean(), 0.9F);
        QCOMPARE_GE(run.accuracy().value(), 99);
    }

    void anOpenSetGivesUnknownClassesNoClass()
    {
        const ScratchFolder folder;
        const Domains domains{firstClasses({"source", 8, 60, 30}, 6),
                              shared(Blobs{"target", 8, 30, 30, 0.3, 2}.make())};
        for (const char *method : {"auto", "baseline"}) {
            const RunResult run =
                runMethod({method}, domains, {.settings = AdaptationSettings{.openSet = true}});
            QCOMPARE_GE(run.scores.at("h-score"), 95);
            QCOMPARE_GE(Confusion(*run.classified()).accuracyOf("(unknown)").value(), 95);

            saveSession({.runs = {std::make_shared<RunResult>(run)}}, folder / "s.shiftlab");
            const Model model = *loadSession(folder / "s.shiftlab").runs.front()->model();
            QCOMPARE(model.classify(domains[1]->features).labels,
                     run.classified()->predictions.labels);

            // Without it every row has a class, and the last two classes are still unfamiliar.
            const Predictions closed = runMethod({method}, domains).classified()->predictions;
            QVERIFY(!std::ranges::contains(closed.labels, noLabel));
            const Eigen::Map<const Eigen::ArrayXf> scores(closed.unfamiliarity.data(), 240);
            QCOMPARE_GT(scores.tail(60).mean(), scores.head(180).mean() + 0.2F);
        }
    }

    void theHScoreMatchesItsFormula()
    {
        // The known classes' recalls are 1 and 1/2, and one of four unknown rows gets no class.
        const HeldOut heldOut{{0, 1, 1, 2, 2, 3, 3}, {}, 2};
        const Scores scores = heldOut.score({0, 1, noLabel, noLabel, 0, 0, 1});
        VERIFY_NEAR(scores.at("h-score"), 200 * 0.75 * 0.25, 1e-9);
        VERIFY_NEAR(scores.at("accuracy"), 300.0 / 7, 1e-9);
    }

    void aFewLabelsTeachANewClassAndMendASwap()
    {
        // The source has the first five classes, and a and b have traded places.
        Dataset target = Blobs{"target", 6, 60, 12, 0.5, 2}.make();
        std::swap(target.classNames[0], target.classNames[1]);
        AdaptationTask task{{"source"}, "target"};
        for (Index row = 0; row < target.size(); row += 20)
            task.given[row] = target.classOf(row);
        const Domains domains{firstClasses({"source", 6, 60}, 5), shared(target)};
        QCOMPARE_LE(accuracy("auto", domains), 55);
        QCOMPARE_GE(runTask("auto", task, domains).accuracy().value(), 97);
        QCOMPARE_GE(runTask("baseline", task, domains).accuracy().value(), 90);
    }

    void tinyAndConstantTargetsAreClassified()
    {
        const Dataset full = Blobs{"target", 6, 30, 12, 1, 2}.make();
        Dataset constant = full;
        constant.features.setConstant(2);
        Dataset flat = *m_sixClasses;
        flat.features.setZero();
        const std::vector<Domains> tasks{
            {m_sixClasses, rowsWhere(full, [](Index row) { return row == 0; })},
            {m_sixClasses, shared(sealed(constant))},
            {shared(sealed(flat)), shared(full)}};
        for (const Domains &domains : tasks) {
            for (const char *method : {"auto", "baseline"}) {
                const RunResult run =
                    runMethod({method}, domains, {.settings = AdaptationSettings{.openSet = true}});
                QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
                QVERIFY(run.classified()->isWhole());
                QVERIFY(run.classified()->predictions.probabilities.rowwise().sum().isOnes(1e-5F));
            }
        }
    }
};

SHIFTLAB_TEST(AutoTest)
#include "AutoTest.moc"
