#include "core/geometry/Spd.h"
#include "core/linalg/Statistics.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

#include <numbers>

using namespace shiftlab;
using namespace shiftlab::testing;

/// What ILS's defaults and presets are for, each beside a control that lacks it.
class IlsTest : public QObject
{
    Q_OBJECT

    static SharedDataset datasetOf(std::string name, const Indices &classSizes,
                                   const std::function<RowVector(int)> &sampleOfClass)
    {
        std::vector<RowVector> rows;
        Strings classes;
        for (int c = 0; c < std::ssize(classSizes); ++c) {
            for (Index i = 0; i < classSizes[c]; ++i) {
                rows.push_back(sampleOfClass(c));
                classes.push_back(std::to_string(c));
            }
        }
        Dataset dataset{.name = std::move(name), .features = Matrix(rows.size(), rows[0].size())};
        for (Index i = 0; i < dataset.size(); ++i)
            dataset.features.row(i) = rows[i];
        dataset.setLabels(classes);
        return shared(sealed(std::move(dataset)));
    }

    /// Six classes in 40 dimensions, whose centres have each moved their own way by `drift`.
    static SharedDataset clusters(std::string name, const Indices &classSizes, double drift,
                                  std::uint64_t seed)
    {
        const Matrix centres = Random(1).normal(6, 40) + drift * Random(2).normal(6, 40);
        Random random(seed);
        return datasetOf(std::move(name), classSizes, [&](int c) -> RowVector {
            return centres.row(c) + 1.5 * random.normal(1, 40);
        });
    }

    static RunResult runIls(const Parameters &parameters, const std::vector<SharedDataset> &domains,
                            const Conditions &conditions = {})
    {
        RunResult run = runMethod({"ils", parameters}, domains, conditions);
        if (run.status != RunStatus::Done)
            throw InputError("{}", run.message);
        return run;
    }

    static double accuracyOf(const Parameters &parameters,
                             const std::vector<SharedDataset> &domains)
    {
        return runIls(parameters, domains).accuracy().value();
    }

    /// The Stein divergence between the latent covariances after training, over that before it.
    static double divergenceLeft(const Parameters &parameters,
                                 const std::vector<SharedDataset> &domains,
                                 const Conditions &conditions = {})
    {
        const auto divergence = [&](const Parameters &values) {
            const RunResult run = runIls(values, domains, conditions);
            const Matrix source = run.classified()->sourceMapping.embed(domains[0]->features);
            const Matrix target = run.model()->input.embed(domains[1]->features);
            return steinDivergence(covariance(source), covariance(target)).value().value;
        };
        return divergence(parameters) / divergence({{"iterations", "0"}});
    }

    const Indices m_even = Indices(6, 60);
    const SharedDataset m_source = clusters("source", m_even, 0, 3);
    const Parameters m_selfTraining{{"preset", "self-training"}};

private Q_SLOTS:
    void trainingLowersTheDivergenceBetweenTheDomains()
    {
        const std::vector domains{m_source, clusters("target", m_even, 1, 4)};
        QCOMPARE_LT(divergenceLeft({}, domains), 0.5);
        QCOMPARE_GT(divergenceLeft({{"lambda", "0"}}, domains), 0.9);
    }

    void trainingLowersTheDivergenceOnSurf()
    {
        SKIP_WITHOUT_DATA();
        const std::vector domains{
            shared(loadFile(dataPath("office-caltech10-surf/amazon_SURF_L10.mat"))),
            shared(loadFile(dataPath("office-caltech10-surf/webcam_SURF_L10.mat")))};
        QCOMPARE_LT(divergenceLeft({}, domains, {Preprocessing::Histogram}), 0.8);
        QCOMPARE_GT(divergenceLeft({{"lambda", "0"}}, domains, {Preprocessing::Histogram}), 1);
    }

    void everySubspaceGrowsWithTheClasses()
    {
        const std::vector domains{shared(loadFile(fixture("cases/many-classes/s.npz"))),
                                  shared(loadFile(fixture("cases/many-classes/t.npz")))};
        for (const char *method : {"ils", "sa", "gfk", "tca", "jda", "meda", "spl"}) {
            QCOMPARE_GE(runMethod({method}, domains).accuracy().value(), 98);
            QCOMPARE_LT(runMethod({method, {{"dimensions", "10"}}}, domains).accuracy().value(),
                        90);
        }
    }

    void selfTrainingFollowsClustersThatMoved()
    {
        const std::vector domains{m_source, clusters("target", m_even, 2, 4)};
        const RunResult run = runIls(m_selfTraining, domains);
        QCOMPARE_GE(run.accuracy().value(), 99);
        QCOMPARE_LT(accuracyOf({}, domains), run.accuracy().value() - 1);
        QCOMPARE(joined(run.log.notes), "");

        // The saved model does as well on rows that it has never seen.
        const ScratchFolder folder;
        saveSession({.runs = {std::make_shared<RunResult>(run)}}, folder / "saved");
        const Model model = *loadSession(folder / "saved").runs.front()->model();
        const SharedDataset fresh = clusters("fresh", m_even, 2, 5);
        Index right = 0;
        for (Index row = 0; const int label : model.classify(fresh->features).labels)
            right += model.classNames[label] == fresh->classOf(row++) ? 1 : 0;
        QCOMPARE_GE(double(right), 0.99 * double(fresh->size()));
    }

    void selfTrainingSeesAChangedBalance()
    {
        for (const Indices &sizes : {Indices{150, 150, 6, 6, 6, 6}, {0, 90, 0, 0, 0, 0}}) {
            const std::vector domains{m_source, clusters("target", sizes, 0.5, 4)};
            const RunResult run = runIls(m_selfTraining, domains);
            QCOMPARE_GE(run.accuracy().value(), 96);
            VERIFY_CONTAINS(joined(run.log.notes), "class balance seems to differ");
            QCOMPARE_LT(accuracyOf({{"preset", "self-training"}, {"balance", "same"}}, domains),
                        90);
        }
    }

    void theKernelAlignsRingsThatNoLinearMapCan()
    {
        Random random(1);
        // The target's rings are moved, and spread apart unevenly.
        const auto rings = [&](const char *name, double power, double offset) {
            return datasetOf(name, {150, 150, 150}, [&](int c) -> RowVector {
                const double radius = std::pow(1 + c + 0.1 * random.normal(), power);
                const double angle = random.uniform(0, 2 * std::numbers::pi);
                return RowVector{{radius * std::cos(angle) + offset, radius * std::sin(angle)}};
            });
        };
        const std::vector domains{rings("source", 1, 0), rings("target", 1.3, 5)};
        QCOMPARE_GE(accuracyOf({{"preset", "kernel"}}, domains), 90);
        QCOMPARE_LT(accuracyOf({}, domains), 50);
    }

    void theExtensionsBridgeWidthsAndBearTinyData_data()
    {
        QTest::addColumn<QString>("kernel");
        QTest::addColumn<QString>("rounds");
        QTest::newRow("self-training") << "linear" << "10";
        QTest::newRow("kernel") << "gaussian" << "0";
        QTest::newRow("both") << "gaussian" << "10";
    }

    void theExtensionsBridgeWidthsAndBearTinyData()
    {
        QFETCH(const QString, kernel);
        QFETCH(const QString, rounds);
        const Parameters parameters{{"preset", "self-training"},
                                    {"kernel", kernel.toStdString()},
                                    {"rounds", rounds.toStdString()}};
        const std::vector unequal{shared(Blobs{"s", 5, 30, 25}.make()),
                                  shared(Blobs{"t", 5, 30, 40, 0, 2}.make())};
        const Conditions semi{.settings = AdaptationSettings{Protocol::Semi}};
        QCOMPARE_GE(runIls(parameters, unequal, semi).accuracy().value(), 90);
        QCOMPARE_GE(runIls(parameters, blobDomains(), semi).accuracy().value(), 95);

        Dataset twins = Blobs{"t", 3, 4, 5, 1, 2}.make();
        twins.features.topRows(10).setZero();
        for (const Dataset &target : {Blobs{"t", 3, 1, 5, 1, 2}.make(), sealed(twins)}) {
            const RunResult run =
                runIls(parameters, {shared(Blobs{"s", 3, 1, 5}.make()), shared(target)});
            QVERIFY(run.classified()->predictions.probabilities.rowwise().sum().isOnes(1e-5F));
        }
        // A target of one row may be refused, but only in words that say what is wrong with it.
        const RunResult lone =
            runMethod({"ils", parameters}, {blobDomains()[0], shared(Blobs{"t", 1, 1}.make())});
        QVERIFY2(lone.status == RunStatus::Done || lone.message.contains("two different rows"),
                 lone.message.c_str());
    }

    void selfTrainingIgnoresHeldOutLabels()
    {
        Dataset target = *clusters("target", m_even, 2, 4);
        const RunResult labelled = runIls(m_selfTraining, {m_source, shared(target)});
        target.setLabels(Strings(target.size()));
        const RunResult blind = runIls(m_selfTraining, {m_source, shared(sealed(target))});
        QVERIFY(blind.classified()->predictions.probabilities
                == labelled.classified()->predictions.probabilities);
    }
};

SHIFTLAB_TEST(IlsTest)
#include "IlsTest.moc"
