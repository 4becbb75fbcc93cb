#include "core/base/Memory.h"
#include "core/kinds/adaptation/Adaptation.h"
#include "core/kinds/adaptation/MethodList.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// Data of the kinds that are known to break adaptation tools.
class HardInputsTest : public QObject
{
    Q_OBJECT

    /// The blobs of the classes a to d, with this many rows of each.
    static SharedDataset withClassSizes(Blobs blobs, const Indices &sizes)
    {
        blobs.classes = 4;
        const Dataset dataset = blobs.make();
        return rowsWhere(dataset, [&](Index row) {
            return row % blobs.rowsPerClass < sizes[dataset.labels[row]];
        });
    }

    ScratchFolder m_scratch;

private Q_SLOTS:
    void componentsAreCappedAtTheRankWithANote()
    {
        const auto tiny = [](const Blobs &blobs) {
            Dataset dataset = blobs.make();
            dataset.features.col(1) = dataset.features.col(0);
            return shared(sealed(std::move(dataset)));
        };
        for (const char *method : {"sa", "gfk", "tca", "jda", "spl", "ils"}) {
            const RunResult run =
                runMethod({method}, {tiny({"s", 3, 1, 5}), tiny({"t", 3, 1, 5, 1, 2})});
            QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
            QCOMPARE_LE(run.model()->classifier.width(), 4);
            VERIFY_CONTAINS(method + joined(run.log.notes), "capped at");
        }
    }

    void constantColumnsAndZeroRowsAreCounted()
    {
        const Dataset dataset =
            loadFile(m_scratch.write("flat.csv", "u,v,w,label\n0,0,0,a\n0,0,1.5,b\n0,0,2.5,a\n"));
        QCOMPARE(joined(dataset.notes), "2 constant columns, 1 all-zero row");
    }

    void everySpellingOfTheLabelsIsKeptAndScoresAlike()
    {
        for (const Strings &names : {Strings{"0", "1"}, {"1", "2"}, {"7", "3"}, {"chat", "élan"}}) {
            const auto table = [&](const char *name, double shift) {
                return m_scratch.write(name, fmt::format("w,label\n0.5,{0}\n{2},{0}\n9.5,{1}\n",
                                                         names[0], names[1], shift));
            };
            const Path predictions = m_scratch / "predictions.csv";
            const Path session = m_scratch / "s.shiftlab";
            const CommandResult run =
                runCli({"run", "--source", table("s.csv", 1.5), "--target", table("t.csv", 8.5),
                        "--method", "source-only", "--predictions", predictions, "--save", session,
                        "--json"});
            VERIFY_NEAR(run.json()["runs"][0]["accuracy"].get<double>(), 200.0 / 3, 0.1);
            const std::string expected =
                fmt::format("row,predicted,name,confidence\n0,{0},,1\n1,{1},,0.9826\n2,{1},,1\n",
                            names[0], names[1]);
            QCOMPARE(readFile(predictions), expected);
            QCOMPARE(runCli({"predict", session, "--run", "1", m_scratch / "t.csv"}).output,
                     expected);
        }
    }

    void everyMethodBearsUnevenClasses_data()
    {
        QTest::addColumn<Indices>("source");
        QTest::addColumn<Indices>("target");
        QTest::addColumn<QString>("note");
        QTest::newRow("the target lacks one")
            << Indices{30, 30, 30, 0} << Indices{30, 0, 30, 0} << "only in source: b";
        QTest::newRow("the target has a new one")
            << Indices{30, 30, 30, 0} << Indices{30, 0, 30, 30} << "cannot teach: d";
        QTest::newRow("one has one sample")
            << Indices{30, 30, 30, 1} << Indices{30, 30, 30, 1} << "";
    }

    void everyMethodBearsUnevenClasses()
    {
        QFETCH(const Indices, source);
        QFETCH(const Indices, target);
        QFETCH(const QString, note);
        const std::vector domains{
            withClassSizes({}, source),
            withClassSizes({.name = "target", .shift = 0.3, .seed = 2}, target)};
        for (const Method &method : adaptationMethods()) {
            const RunResult run = runMethod({method.id}, domains);
            QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
            VERIFY_CONTAINS(joined(run.log.notes), note.toStdString());
            QVERIFY2(run.classified()->predictions.probabilities.rowwise().sum().isOnes(1e-5F),
                     method.id.c_str());
            QVERIFY2(run.accuracy().value() >= 50,
                     fmt::format("{} {}", method.id, *run.accuracy()).c_str());
        }
    }

    void aTrainingRowMapsToItsStoredEmbedding()
    {
        const auto domains = blobDomains();
        for (const Method &method : adaptationMethods()) {
            const RunResult run = runMethod({method.id}, domains, {Preprocessing::Standardize});
            const Matrix all = run.model()->input.embed(domains[1]->features);
            const Matrix one = run.model()->input.embed(domains[1]->features.row(7));
            QVERIFY2(largestGap(one, all.row(7)) <= 1e-5 * all.row(7).norm(), method.id.c_str());
        }
        const RunResult run =
            runMethod({"ils", {{"classifier", "nearest"}}}, domains, {Preprocessing::Standardize});
        const RowVector row = run.classified()->sourceMapping.embed(domains[0]->features.row(7));
        const Matrix &stored = *std::get<NearestHead>(run.model()->classifier.head).rows;
        QCOMPARE_LE((stored.rowwise() - row).rowwise().norm().minCoeff(), 1e-5 * row.norm());
    }

    void kernelMethodsOnManyRowsRunOrStateTheirMemory()
    {
        const std::vector domains{shared(Blobs{"s", 2, 50'000, 3}.make()),
                                  shared(Blobs{"t", 2, 50'000, 3, 1, 2}.make())};
        const RunResult run =
            runMethod({"sinkhorn"}, domains, {.settings = AdaptationSettings{Protocol::Sampled}});
        QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
        if (refusalOf([] { requireMemory(96e9, ""); }) == "no InputError")
            QSKIP("this computer has room for the largest kernel");
        VERIFY_CONTAINS(runMethod({"meda", {{"landmarks", "20000"}}}, domains).message,
                        "MEDA's kernel needs 96.0 GB of memory");
    }
};

SHIFTLAB_TEST(HardInputsTest)
#include "HardInputsTest.moc"
