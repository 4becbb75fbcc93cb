#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

#include <QProcess>

using namespace shiftlab;
using namespace shiftlab::testing;

class SessionCommandsTest : public QObject
{
    Q_OBJECT

    /// `run`, on new files in a folder, saved there as s.shiftlab.
    Strings runIn(const std::string &folder, const Strings &options) const
    {
        create_directories(m_folder / folder / "data");
        Strings words{"run", "--save", m_folder / folder / "s.shiftlab"};
        for (const SharedDataset &dataset : blobDomains()) {
            words.insert(words.end(), {"--" + dataset->name,
                                       m_folder / folder / "data" / (dataset->name + ".csv")});
            writeCsv(*dataset, words.back());
        }
        words.append_range(options);
        return words;
    }

    /// Starts a batch of one quick run and one that never ends, and waits for its first save.
    void startLongBatch(QProcess &process, const std::string &folder) const
    {
        QStringList words;
        for (const std::string &word :
             runIn(folder, {"--method", "coral", "--method", "deep-coral", "--set",
                            "deep-coral.steps=1000000", "--threads", "1"}))
            words << QString::fromStdString(word);
        process.start(SHIFTLAB_CLI, words);
        QTRY_VERIFY_WITH_TIMEOUT(exists(m_folder / folder / "s.shiftlab"), 60000);
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase() { qputenv("SHIFTLAB_CACHE", (m_folder / "cache").c_str()); }

    void runsAreRenamedDuplicatedAndDeleted()
    {
        QCOMPARE(runCli(runIn("edit", {"--method", "coral", "--method", "sa"})).status, 0);
        const std::string file = m_folder / "edit/s.shiftlab";
        VERIFY_CONTAINS(runCli({"duplicate", file, "--run", "2"}).errors, "run 2 has just these");
        QCOMPARE(runCli({"duplicate", file, "--run", "2", "--set", "sa.dimensions=3", "--seed", "4",
                         "--name", "small"})
                     .status,
                 0);
        VERIFY_CONTAINS(runCli({"edit", file, "--delete", "1", "--delete", "9"}).errors,
                        "no run 9");
        QCOMPARE(
            runCli({"edit", file, "--delete", "1", "--rename", "2=a=b", "--notes", "café"}).status,
            0);

        const CommandResult shown = runCli({"show", file, "--json"});
        const auto runs = shown.json()["runs"];
        QVERIFY(runs.size() == 2 && runs[0]["name"] == "a=b" && runs[1]["name"] == "small");
        QVERIFY(runs[1]["parameters"]["dimensions"] == "3" && runs[1]["seed"] == 4);
        VERIFY_CONTAINS(shown.errors, "café");
    }

    void noOutputReplacesADatasetOrAnotherOutput()
    {
        const std::string file = m_folder / "outputs/s.shiftlab";
        VERIFY_CONTAINS(
            runCli(runIn("outputs", {"--method", "coral", "--predictions", file})).errors,
            "two outputs");
        QCOMPARE(runCli(runIn("outputs", {"--method", "coral"})).status, 0);

        const std::string source = m_folder / "outputs/data/source.csv";
        const std::string target = m_folder / "outputs/data/target.csv";
        const std::vector<Strings> commands{
            {"edit", file, "--notes", "mine", "--save", source},
            {"merge", file, file, "--save", source},
            {"network", file, "--run", "1", "--out", source},
            {"predict", file, target, "--run", "1", "--predictions", source}};
        for (const Strings &words : commands) {
            VERIFY_CONTAINS(runCli(words).errors, "it is an input");
        }
        QCOMPARE(runCli({"replay", file}).status, 0);
    }

    void noOutputReplacesALabelFileOrAPicture()
    {
        const std::string table = m_folder.write("rows.csv", "1,2\n3,5\n4,1\n0,7\n");
        const std::string labels = m_folder.write("labels.csv", "a\nb\na\nb\n");
        const std::string picture = m_folder.write("cat.png", "pixels");
        const std::string dataset = table + ":label-file=" + labels;
        for (const char *command : {"embed", "extract"})
            VERIFY_CONTAINS(runCli({command, dataset, "--out", labels}).errors, "it is an input");
        VERIFY_CONTAINS(runCli({"embed", dataset, "--out", picture}).errors, "it is a picture");
        QCOMPARE(readFile(labels), "a\nb\na\nb\n");
    }

    void aSessionReplacesOnlyASession()
    {
        Strings run = runIn("other", {"--method", "coral"});
        const std::string file = run[2];
        QCOMPARE(runCli(run).status, 0);
        const std::string table = run[2] = m_folder.write("other/unrelated.csv", "x\n1\n");
        for (const Strings &words : {run,
                                     {"merge", file, file, "--save", table},
                                     {"edit", file, "--notes", "mine", "--save", table},
                                     {"pack", file, "--out", table}}) {
            VERIFY_CONTAINS(runCli(words).errors, "it is not a session");
        }
        QCOMPARE(readFile(table), "x\n1\n");
    }

    void failedRunsDoNotReplaceFinishedOnes()
    {
        const Strings run = runIn("failed", {"--method", "tca"});
        const std::string &file = run[2];
        QCOMPARE(runCli(run).status, 0);
        const std::string finished = readFile(file);

        // Rows that all point one way leave TCA nothing to find.
        const std::string flat = m_folder.write("flat.csv", "x,y,label\n1,1,a\n2,2,b\n4,4,a\n");
        const CommandResult failed = runCli({"run", "--source", flat, "--target", flat, "--method",
                                             "tca", "--preprocess", "none", "--save", file});
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.errors, "it holds finished runs");
        const std::string beside = m_folder / "failed/s-2.shiftlab";
        QVERIFY(loadSession(beside).runs.front()->status == RunStatus::Failed);
        VERIFY_CONTAINS(runCli({"merge", beside, "--save", file}).errors, "it holds finished runs");
        QVERIFY(readFile(file) == finished);
    }

    void aFailedWriteToStandardOutputIsAnError()
    {
        // The first fits in the stream's buffer, and the second does not.
        for (const QStringList &words : {QStringList{"--version"}, {"methods", "--json"}}) {
            QProcess process;
            process.setStandardOutputFile("/dev/full");
            process.start(SHIFTLAB_CLI, words);
            QVERIFY(process.waitForFinished(60000));
            QCOMPARE(process.exitCode(), 2);
            VERIFY_CONTAINS(process.readAllStandardError().toStdString(),
                            "standard output: cannot write: No space");
        }
    }

    void aLogBehindStandardOutputKeepsItsLines()
    {
        const Path log = m_folder.write("log.txt", "earlier\n");
        QProcess process;
        process.setStandardOutputFile(log.c_str(), QIODevice::Append);
        process.start(SHIFTLAB_CLI,
                      {"run", "--source", "example:printed", "--target", "example:sketched",
                       "--method", "sa", "--predictions", "/dev/stdout"});
        QVERIFY(process.waitForFinished(60000) && process.exitCode() == 0);
        QVERIFY(readFile(log).starts_with("earlier\n"));
        VERIFY_CONTAINS(readFile(log), "predicted");
    }

    void aReplayTellsWhetherThePredictionsAreTheSame()
    {
        runCli(runIn("replay", {"--method", "ils", "--method", "jda", "--protocol", "semi",
                                "--trials", "2"}));
        const std::string file = m_folder / "replay/s.shiftlab";
        const CommandResult same = runCli({"replay", file, "--threads", "1"});
        QCOMPARE(same.status, 0);
        VERIFY_CONTAINS(same.output, "4 of 4 runs gave the same");

        Session session = loadSession(file);
        const auto altered = std::make_shared<RunResult>(*session.runs[1]);
        Classified outcome = *altered->classified();
        outcome.predictions.labels[0] = (outcome.predictions.labels[0] + 1) % 3;
        altered->outcome = std::make_shared<Outcome>(outcome);
        session.putRun(altered);
        saveSession(session, file);
        const CommandResult other = runCli({"replay", file, "--run", "2", "--json"});
        QVERIFY(other.status == 1 && other.json()["runs"][0]["different"] == 1);
    }

    void movedDatasetsAreRelinkedOnlyToTheSameContent()
    {
        runCli(runIn("relink", {"--method", "coral"}));
        const std::string file = m_folder / "relink/s.shiftlab";
        create_directory(m_folder / "elsewhere");
        std::filesystem::rename(m_folder / "relink/data", m_folder / "elsewhere/data");
        QCOMPARE(runCli({"show", file}).status, 0);
        QCOMPARE(runCli({"replay", file}).status, 2);
        VERIFY_CONTAINS(
            runCli({"relink", file, m_folder / "elsewhere/data/target.csv", "--dataset", "source"})
                .errors,
            "has changed");
        QCOMPARE(runCli({"relink", file, m_folder / "elsewhere"}).status, 0);
        QCOMPARE(runCli({"replay", file}).status, 0);
    }

    void aPackedSessionKeepsItsPictures()
    {
        for (int i = 0; i < 12; ++i)
            m_folder.write(fmt::format("photos/{}/{}.ppm", i % 2 ? "red" : "blue", i),
                           plainImage(i % 2 ? 200 + i : 0, 9 * i, i % 2 ? 0 : 250 - i));
        m_folder.write("photos/red/broken.ppm", "P6");
        const std::string file = m_folder / "photos.shiftlab";
        QCOMPARE(runCli({"retrieve", "--database", m_folder / "photos", "--backbone",
                         "colour-histogram", "--method", "cosine", "--save", file})
                     .status,
                 0);
        const Picture before = loadFile(m_folder / "photos", {{"backbone", "colour-histogram"}})
                                   .images->picture(11, 0);
        QCOMPARE(runCli({"pack", file, "--out", file}).status, 0);
        remove_all(m_folder / "photos");
        QVERIFY(loadSession(file).datasets[0].packed->images->picture(11, 0).rgb == before.rgb);
        VERIFY_CONTAINS(runCli({"replay", file}).output, "the same 12 rankings");
    }

    void publishedSplitsMoveWithTheSessionAndArePacked()
    {
        SKIP_WITHOUT_DATA();
        const Path surf = dataPath("office-caltech10-surf");
        create_directory(m_folder / "old");
        copy(surf / "splits", m_folder / "old/splits");
        QCOMPARE(runCli({"run", "--source", surf / "dslr_SURF_L10.mat", "--target",
                         surf / "webcam_SURF_L10.mat", "--method", "source-only", "--splits",
                         m_folder / "old/splits", "--save", m_folder / "old/s.shiftlab"})
                     .status,
                 0);
        std::filesystem::rename(m_folder / "old", m_folder / "new");
        QCOMPARE(runCli({"replay", m_folder / "new/s.shiftlab"}).status, 0);
        QCOMPARE(runCli({"pack", m_folder / "new/s.shiftlab", "--out", m_folder / "sent.shiftlab"})
                     .status,
                 0);
        remove_all(m_folder / "new");
        QCOMPARE(runCli({"replay", m_folder / "sent.shiftlab"}).status, 0);
    }

    void aKilledBatchKeepsItsFinishedRuns()
    {
        QProcess process;
        startLongBatch(process, "killed");
        process.kill();
        process.waitForFinished();
        const Session session = loadSession(m_folder / "killed/s.shiftlab");
        QVERIFY(session.runs[0]->status == RunStatus::Done
                && session.runs[1]->status == RunStatus::Cancelled);
    }

    void aBatchDoesNotOverwriteWhatWasSavedMeanwhile()
    {
        QProcess process;
        startLongBatch(process, "both");
        saveSession({.notes = "from the window"}, m_folder / "both/s.shiftlab");
        process.terminate();
        process.waitForFinished();
        VERIFY_CONTAINS(process.readAllStandardError().toStdString(), "s-2.shiftlab");
        QCOMPARE(loadSession(m_folder / "both/s.shiftlab").notes, "from the window");
        QCOMPARE(loadSession(m_folder / "both/s-2.shiftlab").runs.size(), 2U);
    }
};

SHIFTLAB_TEST(SessionCommandsTest)
#include "SessionCommandsTest.moc"
