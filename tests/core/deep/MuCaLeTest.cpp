#include "core/deep/mucale/Hierarchy.h"
#include "core/deep/mucale/TunedSvm.h"
#include "core/deep/mucale/Units.h"
#include "core/kinds/transfer/Transfer.h"
#include "core/model/Predictions.h"
#include "core/run/Execute.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

#include <bit>

using namespace shiftlab;
using namespace shiftlab::testing;

class MuCaLeTest : public QObject
{
    Q_OBJECT

    static Hierarchy pets(std::string_view table)
    {
        return parseHierarchy(table, {"pug", "sea bass", "tabby"});
    }

    static std::string whyNot(std::string_view table)
    {
        return refusalOf([&] { pets(table).usableLevels(); });
    }

    static Workspace blobs(bool testLabels = true)
    {
        Dataset test = Blobs{.name = "test", .classes = 4, .seed = 3}.make();
        if (!testLabels)
            test.setLabels(Strings(test.size()));
        return Workspace({shared(Blobs{.classes = 6}.make()),
                          shared(Blobs{.name = "train", .classes = 4, .seed = 2}.make()),
                          shared(test)});
    }

    static RunSpec spec(const std::string &groups = "auto")
    {
        return {{"mucale", {{"hidden", "32"}, {"epochs", "10"}, {"groups", groups}}},
                TransferTask{"source", "train", "test"},
                {.settings = TransferSettings{"a,x\nb,x\nc,y\nd,y\ne,z\nf,z\n"}}};
    }

private Q_SLOTS:
    void tablesInEveryLayoutAgree()
    {
        const std::vector<Strings> expected{{"dog"}, {"fish"}, {"cat"}};
        for (const char *table : {"specific,generic\npug,dog\nsea bass,fish\ntabby,cat\n",
                                  "dog;pug\r\nfish;\"sea bass\"\r\n\r\ncat;tabby\r\n",
                                  "0\tPUG\tdog\n1\tSea_Bass\tfish\n2\t tabby\tcat\n",
                                  "class,parent,Notes\npug,dog,ok\nsea bass,fish,ok\ntabby,cat,\n",
                                  "dog,pug,Remarks\nfish,sea bass,ok\ncat,tabby,ok\n",
                                  "pug dog\nsea_bass fish\ntabby cat\npug dog"})
            QCOMPARE(pets(table).ancestors, expected);
        QCOMPARE(parseHierarchy("0,1\n1,0\n2.0,0\n", {"0", "1", "2"}).level(0).ofClass,
                 Labels({0, 1, 1}));
    }

    void levelsComeFromColumnsOrChainsAndSurviveExport()
    {
        const Hierarchy wide =
            pets("pug,dog,mammal,animal\nsea bass,=fish,wet,animal\ntabby,cat,mammal,animal");
        QCOMPARE(wide.usableLevels().size(), 2);
        QCOMPARE(wide.level(1).ofClass, Labels({0, 1, 0}));
        QCOMPARE(pets(wide.csv()).ancestors, wide.ancestors);
        const Hierarchy chained =
            pets("pug,dog\ntabby,cat\nsea bass,sea bass\ndog,mammal\ncat,mammal");
        QCOMPARE(chained.level(1).names, Strings({"mammal", "sea bass"}));
        QCOMPARE(pets(chained.csv()).ancestors, chained.ancestors);
    }

    void faultsAreNamedAndSpellingsResolved()
    {
        VERIFY_CONTAINS(whyNot("pug,dog\ntabby,cat"), "1 class: sea bass");
        VERIFY_CONTAINS(whyNot("pug,dog\nPug,cat"), "two parents: 'dog' and 'cat'");
        VERIFY_CONTAINS(whyNot("pug,pet,dry\ntabby,pet,furry"), "'pet' has two parents");
        VERIFY_CONTAINS(whyNot("pug,dog\ndog,pet\npet,dog"), "cycle: pug -> dog -> pet -> dog");
        VERIFY_CONTAINS(whyNot("pug,pet\ntabby,Pet\nsea bass,PET"), "single generic class");
        const Strings notes = pets("pug,pet\ntabby,Pet\nsea bass,fish\nant,bug").notes;
        QCOMPARE(parseHierarchy("CAF\u00C9,shop", {"cafe\u0301"}).depth(), 1);
        VERIFY_CONTAINS(joined(notes), "ignored: ant");
        VERIFY_CONTAINS(joined(notes), "'Pet' as 'pet'");
    }

    void nestedFoldersGiveClassesAndGroups()
    {
        const ScratchFolder folder;
        for (const char *name : {"cat/tabby", "dog/husky", "dog/pug"})
            folder.write(fmt::format("pets/{}/1.ppm", name), plainImage(1, 2, 3));
        const Dataset dataset = loadFile(folder / "pets", {{"backbone", "colour-histogram"}});
        const SpecificClasses classes = specificClassesOf(dataset, {});
        QCOMPARE(classes.hierarchy.csv(), "specific,generic\nhusky,dog\npug,dog\ntabby,cat\n");
        QCOMPARE(classes.labels, Labels({2, 0, 1}));
        QCOMPARE(
            specificClassesOf(dataset, readHierarchyTable(folder / "pets")).hierarchy.ancestors,
            classes.hierarchy.ancestors);
    }

    void kMeansFindsPlantedGroups()
    {
        Random random(1);
        const Matrix means = random.normal(3, 20).replicate(3, 1) + 0.1 * random.normal(9, 20);
        QCOMPARE(learntLevel(means, 3, 0, {}).ofClass, Labels({0, 1, 2, 0, 1, 2, 0, 1, 2}));
        QCOMPARE(learntLevel(Matrix::Ones(5, 4), 3, 0, {}).names.size(), 3U); // None is empty.
    }

    void unitsMatchInAnyOrderAndScale()
    {
        FloatMatrix units = Random(1).normal(500, 3).cast<float>();
        const FloatMatrix others = 3 * units.leftCols(1).array() + 5;
        units.col(2).setConstant(2);
        const Vector best = bestCorrelations(units, others);
        VERIFY_NEAR(best[0], 1, 1e-5);
        VERIFY_NEAR(best[1], 0, 0.15);
        QVERIFY(std::isnan(best[2]));
        QCOMPARE(
            largestGap(maxNormalised(FloatMatrix{{1, -4}, {0, 0}}), Matrix{{0.25, -1}, {0, 0}}), 0);
    }

    void crossValidationRaisesTheCostForAFaintSignal()
    {
        Matrix rows = Random(1).normal(200, 4);
        Labels labels;
        for (Index row = 0; row < rows.rows(); ++row) {
            labels.push_back(int(row % 2));
            rows(row, 0) = rows(row, 1) + 0.1 * labels.back();
        }
        QCOMPARE_GT(tunedSvm(rows, {labels}, {}).cost, 1);
    }

    void everyLevelIsScoredWithoutTheTestLabels()
    {
        const Workspace workspace = blobs();
        RunContext context;
        const RunResult run = execute(spec("2"), workspace, context);
        QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
        QCOMPARE(joined(run.variants() | std::views::transform(&Variant::name)),
                 "specific, generic, level 3, levels-only, three-seed, untouched, mucale");
        QCOMPARE_GT(run.accuracy().value_or(0), 80);
        const Representation &fused = run.outcomeAs<Transferred>()->fused;
        VERIFY_NEAR(fused.errorsWithin + fused.errorsAcross, 100 - run.accuracy().value_or(0),
                    1e-9);
        QCOMPARE(classify(*run.model(), workspace.dataset("test"), context).labels,
                 run.classified()->predictions.labels);
        RunContext blind;
        QCOMPARE(execute(spec("2"), blobs(false), blind).classified()->predictions.labels,
                 run.classified()->predictions.labels);
    }

    void averagePrecisionSharesTies()
    {
        const Matrix scores{{0.9, 1, 0}, {0.8, 1, 0}, {0.7, 1, 0}, {0.1, 0, 0}};
        const Matrix members{{1, 1, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
        const Vector precisions = classPrecisions(scores, members);
        QCOMPARE(precisions.size(), 2); // No row has the last class.
        VERIFY_NEAR(precisions[0], (1 + 2.0 / 3) / 2, 1e-12);
        VERIFY_NEAR(precisions[1], (1.0 / 3 + 2.0 / 4) / 2, 1e-12);
    }

    /// The source's classes differ in the first columns alone, and the new task's in the last.
    void theFusionKeepsWhatTheLevelsLose()
    {
        const auto make = [](const char *name, Index column, std::uint64_t seed) {
            Dataset dataset{.name = name, .features = Random(seed).normal(240, 40)};
            Strings classes;
            for (Index row = 0; row < dataset.size(); ++row) {
                dataset.features(row, column + row % 6) += 4;
                classes.emplace_back(1, char('a' + row % 6));
            }
            dataset.setLabels(classes);
            return shared(dataset);
        };
        const Workspace workspace(
            {make("source", 0, 1), make("train", 30, 2), make("test", 30, 3)});
        RunSpec narrow = spec();
        narrow.method.parameters["hidden"] = "4";
        RunContext context;
        const RunResult run = execute(narrow, workspace, context);
        QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
        const auto backbone = run.outcomeAs<Transferred>()->withBackbone.value_or({});
        QCOMPARE_LT(backbone.levelsOnly.scores.at("accuracy"), 80);
        QCOMPARE_GT(backbone.untouched.scores.at("accuracy"), 95);
        QCOMPARE_GE(run.accuracy().value_or(0), backbone.untouched.scores.at("accuracy"));
        QCOMPARE(classify(*run.model(), workspace.dataset("test"), context).labels,
                 run.classified()->predictions.labels);
    }

    void aMultiLabelTaskIsScoredByMeanAveragePrecision()
    {
        const auto make = [](const char *name, bool reversed, std::uint64_t seed) {
            Dataset dataset{.name = name,
                            .features = Random(seed).normal(160, Blobs().make().width())};
            Strings sets;
            for (Index row = 0; row < dataset.size(); ++row) {
                Strings set;
                for (const auto [bit, word] : std::views::enumerate(names("cat", "dog", "sofa"))) {
                    if ((row >> bit) % 2 == 1) {
                        dataset.features(row, bit) += 8;
                        set.emplace(reversed ? set.begin() : set.end(), word);
                    }
                }
                sets.push_back(set.empty() ? "none" : joined(set, reversed ? "; " : ";"));
            }
            dataset.setLabels(sets);
            return shared(dataset);
        };
        const Workspace workspace(
            {shared(Blobs{.classes = 6}.make()), make("train", false, 2), make("test", true, 3)});
        RunSpec sets = spec();
        RunContext plain;
        VERIFY_CONTAINS(joined(execute(sets, workspace, plain).log.notes),
                        "set multi-label to semicolon");

        std::get<TransferSettings>(sets.conditions.settings).multiLabel = LabelSeparator::Semicolon;
        RunContext context;
        const RunResult run = execute(sets, workspace, context);
        QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
        QVERIFY(!run.accuracy() && run.outcomeAs<Transferred>()->isWhole());
        QCOMPARE_GT(run.scores.at("map"), 99);
        QCOMPARE_GT(run.scores.at("exact-match"), 95);
        const Classified &answers = *run.classified();
        QCOMPARE(answers.classNames.size(), 8U);
        QCOMPARE(answers.classNames[answers.predictions.labels[5]], "cat;sofa");
        QCOMPARE(classify(*run.model(), workspace.dataset("test"), context).labels,
                 answers.predictions.labels);
    }

    void aContinuedRunEqualsOneThatNeverStopped()
    {
        const Workspace workspace = blobs();
        RunContext context;
        const RunResult whole = execute(spec(), workspace, context);
        RunResult run;
        for (const double fraction : {0.1, 0.5, 0.8, 0.96, 2.0}) {
            const std::stop_source stop;
            RunContext part(stop.get_token(), [&](const Progress &progress) {
                if (progress.fraction > fraction)
                    stop.request_stop();
            });
            part.log() = continuationOf(run);
            run = execute(spec(), workspace, part);
            QCOMPARE(run.status, fraction < 1 ? RunStatus::Cancelled : RunStatus::Done);
        }
        QVERIFY(!run.network().empty() && run.network() == whole.network());
        QCOMPARE(run.log.curves.back().values, whole.log.curves.back().values);
        QVERIFY(run.outcomeAs<Transferred>()->seeds.predictions.probabilities
                == whole.outcomeAs<Transferred>()->seeds.predictions.probabilities);
    }
};

SHIFTLAB_TEST(MuCaLeTest)
#include "MuCaLeTest.moc"
