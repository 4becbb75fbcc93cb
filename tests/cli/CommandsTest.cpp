#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class CommandsTest : public QObject
{
    Q_OBJECT

    CommandResult run(const Strings &more, const std::string &target = "target.csv") const
    {
        Strings arguments{"run", "--source", m_folder / "source.csv", "--target",
                          m_folder / target};
        arguments.append_range(more);
        return runCli(arguments);
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase()
    {
        for (const SharedDataset &dataset : blobDomains())
            writeCsv(*dataset, m_folder / (dataset->name + ".csv"));
        writeCsv(Blobs{.width = 20}.make(), m_folder / "wide.csv");
    }

    void methodsListsParameters()
    {
        VERIFY_CONTAINS(runCli({"methods"}).output, "dimensions=0");
        QCOMPARE(runCli({"methods", "coral", "--json"}).json()["methods"].size(), 1U);
    }

    void inspectCountsClasses()
    {
        const auto result = runCli({"inspect", m_folder / "source.csv", "--json"}).json();
        QVERIFY(result["samples"] == 90 && result["features"] == 12
                && result["classes"]["b"] == 30);
    }

    void showRepeatsWhatRunPrinted()
    {
        const Path session = m_folder / "s.shiftlab";
        const CommandResult ran =
            run({"--method", "ils", "--method", "coral", "--set", "coral.classifier=svm",
                 "--protocol", "semi", "--trials", "2", "--save", session, "--json"});
        QCOMPARE(ran.status, 0);
        QCOMPARE(ran.json()["runs"].size(), 4U);
        QVERIFY(ran.json()["runs"][3]["parameters"]["classifier"] == "svm");
        QCOMPARE(runCli({"show", session, "--json"}).output, ran.output);
    }

    void predictRepeatsTheRunsPredictions()
    {
        const Path session = m_folder / "p.shiftlab";
        run({"--method", "ils", "--preprocess", "standardize", "--save", session, "--predictions",
             m_folder / "p.csv"});
        const std::string predictions = readFile(m_folder / "p.csv");
        QVERIFY(predictions.starts_with("row,predicted,name,confidence\n0,a,")
                && predictions.contains("\n89,c,"));
        QCOMPARE(runCli({"predict", session, "--run", "1", m_folder / "target.csv"}).output,
                 predictions);
    }

    void anUnlabelledTargetHasNoAccuracy()
    {
        const auto result = run({"--method", "coral", "--json"}, "target.csv:labels=none").json();
        QVERIFY(result["runs"][0]["status"] == "done"
                && result["runs"][0].at("accuracy").is_null());
    }

    void badInputGetsOneLineAndStatusTwo()
    {
        const std::vector<std::pair<CommandResult, const char *>> cases{
            {run({"--method", "ils"}, "gone.mat"), "gone.mat: cannot read"},
            {run({"--method", "coral"}, "wide.csv"), "12 features and wide has 20"},
            {run({"--method", "ils", "--set", "ils.lambda=-1"}), "ils.lambda must be"},
            {run({"--method", "ils", "--set", "ils.size=3"}), "it has anchor"},
            {run({"--method", "ils", "--protocol", "half"}), "--protocol must be one of"},
            {run({"--method", "ils", "--trials", "0"}), "trials must be"},
            {run({"--method", "ils", "--save", m_folder / "source.csv"}), "it is an input"},
            {run({}), "--method is required"},
            {runCli({"show", m_folder / "source.csv"}), "not a Shiftlab session"}};
        for (const auto &[result, cause] : cases) {
            VERIFY_CONTAINS(result.errors, cause);
            QCOMPARE(std::ranges::count(result.errors, '\n'), 1);
            QCOMPARE(result.status, 2);
            QCOMPARE(result.output, "");
        }
    }

    void oneFailedRunGivesStatusOne()
    {
        const CommandResult result = run(
            {"--method", "coral", "--method", "ils", "--protocol", "semi", "--json"}, "wide.csv");
        QCOMPARE(result.status, 1);
        QVERIFY(result.json()["runs"][0]["status"] == "failed"
                && result.json()["runs"][1]["status"] == "done");
    }

    void anInterruptedRunIsSavedAndContinued()
    {
        const Path session = m_folder / "deep.shiftlab";
        // `timeout` sends SIGTERM while the first run is still training.
        const CommandResult stopped = runProgram("timeout", {"--foreground",
                                                             "--preserve-status",
                                                             "1",
                                                             SHIFTLAB_CLI,
                                                             "run",
                                                             "--source",
                                                             m_folder / "source.csv",
                                                             "--target",
                                                             m_folder / "target.csv",
                                                             "--method",
                                                             "deep-coral",
                                                             "--set",
                                                             "deep-coral.steps=25000",
                                                             "--method",
                                                             "ils",
                                                             "--threads",
                                                             "1",
                                                             "--save",
                                                             session,
                                                             "--json"});
        QCOMPARE(stopped.status, 1);
        QVERIFY(stopped.json()["runs"][1]["status"] == "cancelled");

        const CommandResult finished = runCli({"continue", session, "--json"});
        QCOMPARE(finished.status, 0);
        QCOMPARE(runCli({"show", session, "--json"}).output, finished.output);
        QCOMPARE(
            runCli({"network", session, "--run", "1", "--out", m_folder / "n.safetensors"}).status,
            0);
        VERIFY_CONTAINS(readFile(m_folder / "n.safetensors"), "head.output.weight");
        VERIFY_CONTAINS(runCli({"network", session, "--run", "2", "--out", m_folder / "n"}).errors,
                        "no network");
    }

    void adaptationHelpsOnTheExample()
    {
        const auto summary =
            runCli({"run", "--source", "example:printed", "--target", "example:sketched",
                    "--method", "source-only", "--method", "coral", "--method", "ils", "--json"})
                .json()["summary"];
        const double control = summary["source-only"]["accuracy"];
        QCOMPARE_GT(double(summary["coral"]["accuracy"]), control + 20);
        QCOMPARE_GT(double(summary["ils"]["accuracy"]), control + 40);
    }
};

SHIFTLAB_TEST(CommandsTest)
#include "CommandsTest.moc"
