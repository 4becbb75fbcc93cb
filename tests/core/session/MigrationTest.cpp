#include "core/analysis/EmbeddingPanel.h"
#include "core/base/Serialiser.h"
#include "core/session/Envelope.h"
#include "core/session/SessionFile.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// The sessions here were written by the released programs of formats 1 and 2.
class MigrationTest : public QObject
{
    Q_OBJECT

    /// A copy, since `continue` saves over it.
    Path session() const
    {
        QFETCH_GLOBAL(const int, format);
        return m_folder / fmt::format("old/kinds-{}.shiftlab", format);
    }

    static Strings predictedBy(const RunResult &run)
    {
        Strings names;
        for (const int label : run.classified()->predictions.labels)
            names.push_back(run.classified()->classNames[label]);
        return names;
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<int>("format");
        QTest::newRow("format 1") << 1;
        QTest::newRow("format 2") << 2;
    }

    void initTestCase()
    {
        qputenv("SHIFTLAB_CACHE", (m_folder / "cache").c_str());
        copy(fixture("sessions"), m_folder / "old", std::filesystem::copy_options::recursive);
    }

    void everyKindShowsItsScores()
    {
        const nlohmann::json runs = runCli({"show", session(), "--json"}).json()["runs"];
        QCOMPARE(runs.size(), 8U);
        VERIFY_NEAR(runs[0]["accuracy"].get<double>(), 96.9, 0.05);
        QVERIFY(runs[2]["adaptation-run"] == "1");
        VERIFY_NEAR(runs[3]["map"].get<double>(), 93.9, 0.05);
        QCOMPARE(runs[6]["variants"].size(), 4U);
        QVERIFY(runs[7]["status"] == "cancelled");
    }

    void modelsPredictAsTheyDid()
    {
        // The target's columns are in another order than the source's.
        for (const int id : {1, 2, 7}) {
            const CommandResult result = runCli({"predict", session(), m_folder / "old/night.csv",
                                                 "--run", std::to_string(id), "--json"});
            QVERIFY2(result.status == 0, result.errors.c_str());
            QCOMPARE(result.json()["predicted"].get<Strings>(),
                     predictedBy(*loadSession(session()).requireRun(id)));
        }
    }

    void aNetworkOnPicturesPredictsAsItDid()
    {
        const Path file = m_folder / "old/pictures-2.shiftlab";
        const CommandResult result =
            runCli({"predict", file, m_folder / "old/dim", "--run", "1", "--json"});
        QVERIFY2(result.status == 0, result.errors.c_str());
        QCOMPARE(result.json()["predicted"].get<Strings>(),
                 predictedBy(*loadSession(file).requireRun(1)));
    }

    void indexesSearchAsTheyDid()
    {
        for (const int id : {3, 4, 5, 6}) {
            const CommandResult result = runCli({"search", session(), m_folder / "old/night.csv",
                                                 "--run", std::to_string(id), "--json"});
            QVERIFY2(result.status == 0, result.errors.c_str());
            const Rankings saved =
                loadSession(session()).requireRun(id)->outcomeAs<Retrieved>()->rankings;
            for (Index query = 0; query < saved.size(); ++query)
                QCOMPARE(result.json()["results"][query][0]["row"].get<Index>(),
                         saved.resultsOf(query).front().row);
        }
    }

    void runsReplayOnTheSameRows()
    {
        const CommandResult result = runCli({"replay", session(), "--run", "1", "--run", "4"});
        QVERIFY2(result.status == 0, (result.output + result.errors).c_str());
    }

    void anEmbeddingIsKept()
    {
        const Session old = loadSession(m_folder / "old/kinds-2.shiftlab");
        const ViewState &view = old.views.at("embedding");
        const RunSpec &ils = old.requireRun(1)->spec;
        const std::string key = embeddingKey(old.spaceKey(ils), usedOptions(view.settings),
                                             old.spaceKey(controlOf(ils)));
        const auto panel = deserialised<EmbeddingPanel>(*view.computed.at(ViewState::keyFor(key)));
        QCOMPARE(panel.size(), 72);
        VERIFY_NEAR(panel.accuracy.value(), 96.9, 0.05);
    }

    void aCancelledNetworkGoesOnAndIsSavedInTodaysFormat()
    {
        const std::vector<double> before =
            loadSession(session()).requireRun(8)->log.curves.at(0).values;
        QCOMPARE_GT(before.size(), 0U);
        const CommandResult result = runCli({"continue", session(), "--json"});
        QVERIFY2(result.status == 0, result.errors.c_str());
        QCOMPARE(int(readFile(session()).at(8)), int(sessionFormatVersion));

        const Session saved = loadSession(session());
        const std::vector<double> &after = saved.requireRun(8)->log.curves.at(0).values;
        QCOMPARE(after.size(), 2000U);
        QVERIFY(std::ranges::equal(before, after | std::views::take(before.size())));
        QCOMPARE_GT(saved.requireRun(8)->accuracy().value(), 90);
        QCOMPARE(saved.requireRun(7)->outcomeAs<Transferred>()->levels.size(), 2U);
    }
};

SHIFTLAB_TEST(MigrationTest)
#include "MigrationTest.moc"
