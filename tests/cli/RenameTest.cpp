#include "core/session/Rename.h"
#include "core/base/Files.h"
#include "core/session/Autosave.h"
#include "core/session/Import.h"
#include "core/session/Reloader.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class RenameTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_folder;
    const Path m_session = m_folder / "s.shiftlab";

    Session run(const std::string &targetOptions = "") const
    {
        runCli({"run", "--source", m_folder / "source.csv", "--target",
                (m_folder / "target.csv").string() + targetOptions, "--method", "ils", "--protocol",
                "sampled", "--save", m_session});
        return loadSession(m_session);
    }

    CommandResult rename(Strings arguments) const
    {
        arguments.insert(arguments.begin(), {"rename", m_session});
        return runCli(arguments);
    }

private Q_SLOTS:
    void initTestCase()
    {
        for (const SharedDataset &dataset : blobDomains())
            writeCsv(*dataset, m_folder / (dataset->name + ".csv"));
    }

    void newNamesKeepTheResults()
    {
        const Session before = run();
        QCOMPARE(
            rename({"--dataset", "source=old = data", "--class", "a=z+1,=%41", "--class", "b=a"})
                .status,
            0);
        QCOMPARE(rename({"--dataset", "old = data=old", "--class", "a=y"}).status, 0);
        const Session after = loadSession(m_session);
        QCOMPARE(after.runs[0]->spec.task.title(), "old → target");
        QCOMPARE(after.runs[0]->scores, before.runs[0]->scores);
        QCOMPARE(runCli({"replay", m_session}).status, 0);
        const std::string predictions =
            runCli({"predict", m_session, "--run", "1", m_folder / "target.csv"}).output;
        VERIFY_CONTAINS(predictions, "\n0,\"z+1,=%41\",");
        VERIFY_CONTAINS(predictions, "\n30,y,");
    }

    void matchingClassesOutdatesTheRuns()
    {
        const double matched = *run().runs[0]->accuracy();
        QCOMPARE_LT(*run(":classes=a=Hund").runs[0]->accuracy(), 67);
        VERIFY_CONTAINS(rename({"--class", "Hund=a"}).errors, "--reset-runs");
        QVERIFY(loadSession(m_session).runs[0]->status == RunStatus::Done);
        QCOMPARE(rename({"--class", "Hund=a", "--in", "target", "--reset-runs"}).status, 0);
        QCOMPARE(runCli({"continue", m_session}).status, 0);
        QCOMPARE(*loadSession(m_session).runs[0]->accuracy(), matched);
    }

    void mergedClassesTravelWithPackedData()
    {
        run();
        QCOMPARE(runCli({"pack", m_session, "--out", m_session}).status, 0);
        QCOMPARE(rename({"--class", "c=b", "--dataset", "target=new", "--reset-runs"}).status, 0);
        const DatasetRecord record = loadSession(m_session).datasets[1];
        QCOMPARE(record.packed->classSizes(), Indices({30, 60}));

        DatasetRecord linked = record;
        linked.packed = nullptr;
        RunContext context;
        QCOMPARE(reloadDataset(linked, context)->labels, record.packed->labels);
    }

    void packedDataIsRecoveredUnderItsNewNames()
    {
        run();
        runCli({"pack", m_session, "--out", m_session});
        qputenv("XDG_STATE_HOME", (m_folder / "state").c_str());
        SessionFile file(m_session);
        const Session saved = file.load();
        const Renamed merged = withClassesRenamed(
            saved, {saved.datasets[0].packed, saved.datasets[1].packed}, {{"c", "b"}});
        Autosave(file, saved.runs)
            .keep(withDatasetRenamed(merged.session, {}, "target", "new").session);
        const SharedDataset recovered = Recovery::find()->load().session.findDataset("new")->packed;
        QVERIFY(recovered);
        QCOMPARE(recovered->classNames, Strings({"a", "b"}));
    }

    void wrongNamesAreRefused()
    {
        run();
        VERIFY_CONTAINS(rename({"--dataset", "source=target"}).errors, "already");
        VERIFY_CONTAINS(rename({"--dataset", "source= "}).errors, "needs a name");
        VERIFY_CONTAINS(rename({"--class", "d=e"}).errors, "no class 'd'; there are a, b, c");
        VERIFY_CONTAINS(rename({"--class", "a"}).errors, "OLD=NEW");
    }

    void aFileOfSeveralDomainsIsReadOnce()
    {
        const Path file = m_folder.write("all.csv", "domain,w,label\ns,1,a\ns,9,b\nt,2,a\nt,8,b\n");
        RunContext context;
        std::vector<DatasetRecord> records;
        for (const SharedDataset &dataset : importDatasets({{file}}, {}, context))
            records.push_back(recordOf(*dataset));
        records[1].name = "renamed";
        Reloader reload(records);
        QCOMPARE(reload(records[0], context)->name, "all:s");
        remove(file);
        QCOMPARE(reload(records[1], context)->name, "renamed");
    }
};

SHIFTLAB_TEST(RenameTest)
#include "RenameTest.moc"
