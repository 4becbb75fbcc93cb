#include "core/kinds/adaptation/Adaptation.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/kinds/adaptation/Split.h"
#include "core/run/Execute.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// What holds for each adaptation method.
class EveryMethodTest : public QObject
{
    Q_OBJECT

    static MethodChoice method()
    {
        QFETCH_GLOBAL(const QString, id);
        return {id.toStdString()};
    }

    static Strings predictedNames(const RunResult &run)
    {
        Strings names;
        for (const int label : run.classified()->predictions.labels)
            names.push_back(run.classified()->classNames[label]);
        return names;
    }

    static SharedDataset relabelled(Dataset dataset,
                                    const std::function<std::string(Index)> &classOfRow)
    {
        Strings names;
        for (Index row = 0; row < dataset.size(); ++row)
            names.push_back(classOfRow(row));
        dataset.setLabels(names);
        return shared(sealed(std::move(dataset)));
    }

    std::vector<SharedDataset> m_domains = blobDomains();
    RunResult m_run;

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("id");
        for (const Method &each : adaptationMethods())
            QTest::newRow(each.id.c_str()) << QString::fromStdString(each.id);
    }

    void init()
    {
        m_run = runMethod(method(), m_domains);
        QVERIFY2(m_run.status == RunStatus::Done, m_run.message.c_str());
    }

    void defaultsAndPresetsAreValidAndExplained()
    {
        const ParameterSchema &schema = methodNamed(method().id).schema;
        for (const Parameter &parameter : schema.parameters) {
            QCOMPARE(parameter.validated(parameter.defaultValue), parameter.defaultValue);
            QVERIFY(!parameter.label.empty() && !parameter.help.empty());
        }
        for (const Preset &preset : schema.presets)
            QCOMPARE(schema.changed(schema.resolve({{"preset", preset.name}}, "")),
                     schema.changed(preset.values));
        QCOMPARE_GE(m_run.accuracy().value(), 90);
    }

    void heldOutLabelsChangeNothing()
    {
        Random random(1);
        const auto scrambled = [&](Index) { return std::string(1, char('a' + random.below(5))); };
        const RunResult run =
            runMethod(method(), {m_domains[0], relabelled(*m_domains[1], scrambled)});
        QCOMPARE(predictedNames(run), predictedNames(m_run));
        QVERIFY(run.classified()->predictions.probabilities
                == m_run.classified()->predictions.probabilities);

        const auto none = [](Index) { return ""; };
        const RunResult unlabelled =
            runMethod(method(), {m_domains[0], relabelled(*m_domains[1], none)});
        QVERIFY(unlabelled.classified()->predictions.probabilities
                == m_run.classified()->predictions.probabilities);
        QVERIFY(!unlabelled.accuracy());
    }

    void classNamesChangeNothing()
    {
        const auto renamed = [](const SharedDataset &dataset) {
            return relabelled(
                *dataset, [&](Index row) { return std::to_string(7 - 2 * dataset->labels[row]); });
        };
        const RunResult run = runMethod(method(), {renamed(m_domains[0]), renamed(m_domains[1])});
        QVERIFY(run.classified()->predictions.probabilities
                == m_run.classified()->predictions.probabilities);
        QCOMPARE(run.scores, m_run.scores);
    }

    void aSavedModelClassifiesSingleRowsAlike()
    {
        const ScratchFolder folder;
        const RunResult run = runMethod(
            method(), m_domains, {Preprocessing::Standardize, AdaptationSettings{Protocol::Semi}});
        saveSession({.runs = {std::make_shared<RunResult>(run)}}, folder / "s.shiftlab");
        const Model model = *loadSession(folder / "s.shiftlab").runs.front()->model();
        const Matrix &rows = m_domains[1]->features;
        for (Index row = 0; row < rows.rows(); ++row)
            QCOMPARE(model.classify(rows.row(row)).labels.front(),
                     run.classified()->predictions.labels[row]);
        VERIFY_CONTAINS(refusalOf([&] { model.classify(rows.leftCols(5)); }), "5 features");
    }

    /// execute() looks at the stop token before and after a method, so a method that ignores it
    /// shows only when it is fitted alone.
    void cancellingInterruptsTheFit()
    {
        const Method &fitted = adaptationMethod(method().id);
        // Presses Cancel at the method's report of this number, or before the fit for 0.
        int reports = 0;
        const auto fit = [&](int cancelAt) {
            const std::stop_source stop;
            reports = 0;
            RunContext context(stop.get_token(), [&](const Progress &) {
                if (++reports == cancelAt)
                    stop.request_stop();
            });
            if (cancelAt == 0)
                stop.request_stop();
            fitted.fit(splitTask(m_run.spec.as<Adaptation>(), Workspace(m_domains)).view,
                       fitted.schema.resolve({}, fitted.id), context);
        };
        fit(-1);
        const int allReports = reports;
        // After its last report a method may have nothing left to interrupt.
        for (const int cancelAt : {0, allReports / 2, std::max(allReports - 1, 0)}) {
            QVERIFY_THROWS_EXCEPTION(Cancelled, fit(cancelAt));
            QCOMPARE(reports, cancelAt);
        }
    }

    void aCancelledRunHasNoResult()
    {
        const std::stop_source stop;
        RunContext context(stop.get_token(), [&](const Progress &) { stop.request_stop(); });
        const RunResult run = execute(m_run.spec, Workspace(m_domains), context);
        QVERIFY(run.status == RunStatus::Cancelled);
        QVERIFY(run.scores.empty() && !run.outcome);
    }

    void equalDomainsEmbedAlike()
    {
        const Dataset twin = Blobs{.name = "twin"}.make();
        const RunResult run = runMethod(method(), {m_domains[0], shared(twin)});
        const Matrix source = run.classified()->sourceMapping.embed(twin.features);
        const Matrix target = run.model()->input.embed(twin.features);
        QCOMPARE_LE((source - target).norm(), 0.2 * source.norm());
        QCOMPARE_GE(run.accuracy().value(), 98);
    }

    void tinyAndDegenerateDataStaysFinite()
    {
        const auto spoilt = [](const Blobs &blobs) {
            Dataset dataset = blobs.make();
            dataset.features.col(1) = dataset.features.col(0);
            dataset.features.col(2).setConstant(4);
            dataset.features.row(0).setZero();
            return shared(sealed(std::move(dataset)));
        };
        for (const Index rowsPerClass : {1, 11}) {
            const RunResult run = runMethod(method(), {spoilt({"s", 3, rowsPerClass, 5}),
                                                       spoilt({"t", 3, rowsPerClass, 5, 1, 2})});
            QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
            QVERIFY(run.model()->input.embed(Matrix::Ones(1, 5)).allFinite());
            QVERIFY(run.classified()->predictions.probabilities.rowwise().sum().isOnes(1e-5F));
        }
    }

    void theUnitOfMeasureChangesNoPrediction()
    {
        for (const double scale : {0x1p-30, 0x1p30}) {
            const auto scaled = [&](Dataset dataset) {
                dataset.features *= scale;
                return shared(sealed(std::move(dataset)));
            };
            QCOMPARE(runMethod(method(), {scaled(*m_domains[0]), scaled(*m_domains[1])})
                         .classified()
                         ->predictions.labels,
                     m_run.classified()->predictions.labels);
        }
    }
};

SHIFTLAB_TEST(EveryMethodTest)
#include "EveryMethodTest.moc"
