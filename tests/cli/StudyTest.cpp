#include "core/session/Study.h"
#include "core/report/Tables.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class StudyTest : public QObject
{
    Q_OBJECT

    static nlohmann::json withoutTimes(const CommandResult &result)
    {
        nlohmann::json json = result.json();
        for (auto &run : json["runs"])
            run.erase("seconds");
        return json;
    }

    static RunResult scoredRun(const Task &task, const Labels &predicted)
    {
        return {.spec = {.task = task},
                .outcome = std::make_shared<Outcome>(Classified{
                    .predictions = {predicted}, .heldOut = {Labels(predicted.size(), 1)}})};
    }

    const ScratchFolder m_folder;
    const Path m_study =
        m_folder.write("study.toml", "\xEF\xBB\xBF"
                                     "datasets = ['a&b.csv', { path = 'target.csv' }]\r\n"
                                     "trials = 2\nprotocol = 'semi'\n"
                                     "[methods.sa]\ndimensions = [1, 4]\n[methods.tca]\n");

private Q_SLOTS:
    void initTestCase()
    {
        writeCsv(*blobDomains()[0], m_folder / "a&b.csv");
        writeCsv(*blobDomains()[1], m_folder / "target.csv");
    }

    void sweepsAreListsOrRanges()
    {
        const Parameter real{.minimum = 0, .maximum = 100, .logScale = true};
        QCOMPARE(joined(real.sweep("[0.01 to 100 in 5]")), "0.01, 0.1, 1, 10, 100");
        QCOMPARE(joined(real.sweep(" [2, 1.0,2] ")), "2, 1");
        VERIFY_CONTAINS(refusalOf([&] { real.sweep("0,5"); }), "must be a number");
    }

    void aSweepIsSelectedWithoutLabelsBesideItsOracle()
    {
        const auto result = runCli({"study", m_study, "--json"}).json();
        QCOMPARE(result["runs"].size(), 2U * 2 * 5); // Two controls, two SAs and TCA.
        const auto &summary = result["summary"];
        QCOMPARE_GE(double(summary["sa: oracle"]["accuracy"]),
                    double(summary["sa: selected"]["accuracy"]));
        QCOMPARE_GT(double(summary["sa: selected"]["accuracy"]),
                    double(summary["sa (dimensions=1)"]["accuracy"]));
        QCOMPARE_LT(double(summary["sa (dimensions=1)"]["gain"]["mean"]), 0);
    }

    void everyScorePrefersTheBetterFitAndIgnoresHeldOutLabels()
    {
        Dataset relabelled = *blobDomains()[1];
        std::ranges::reverse(relabelled.classNames);
        for (const char *validation : {"circular", "importance", "entropy", "shots"}) {
            const bool needsShots = validation == std::string("shots");
            const Conditions conditions{
                .settings =
                    AdaptationSettings{.protocol = needsShots ? Protocol::Semi : Protocol::Full,
                                       .selection = parseChoice<Validation>(validation, "")}};
            const auto score = [&](const char *dimensions, const SharedDataset &target) {
                return runMethod({"sa", {{"dimensions", dimensions}}}, {blobDomains()[0], target},
                                 conditions)
                    .scores.at("validation");
            };
            // Nine shots are too few to tell every two fits apart.
            QCOMPARE_GT(score("4", blobDomains()[1]),
                        needsShots ? 80 : score("1", blobDomains()[1]));
            QVERIFY(needsShots || score("4", shared(relabelled)) == score("4", blobDomains()[1]));
        }
    }

    void gainsHaveTheirTextbookIntervals()
    {
        const std::vector runs{
            scoredRun({"a", "b"}, {1, 1, 1, 1}), scoredRun({"a", "b"}, {1, 1, 0, 0}),
            scoredRun({"b", "a"}, {1, 1, 1, 0}), scoredRun({"b", "a"}, {1, 1, 0, 0})};
        // Rows 0, 0, 100, 100: a standard error of 28.87, and t(3) = 3.182.
        QCOMPARE(formatGain(*pairedGain({{&runs[0], &runs[1]}})), "+50.0 (-41.9 to 141.9)");
        // Tasks 50 and 25: a standard error of 12.5, and t(1) = 12.706.
        QCOMPARE(formatGain(*pairedGain({{&runs[0], &runs[1]}, {&runs[2], &runs[3]}})),
                 "+37.5 (-121.3 to 196.3)");
        QCOMPARE((Gain{-2, -3, -1}.verdict()), "negative transfer");
    }

    void everyGainNamesItsControlAndBaselineIsOneToo()
    {
        const Path study =
            m_folder.write("open.toml", "datasets = ['a&b.csv', 'target.csv']\n"
                                        "open-set = true\n[methods.auto]\n[methods.coral]\n");
        const auto result = runCli({"study", study, "--json"}).json();
        QCOMPARE(std::string(result["runs"][0]["open-set"]), "true");
        const auto &summary = result["summary"];
        QCOMPARE(std::string(summary["auto"]["gain"]["control"]), "baseline");
        QCOMPARE(std::string(summary["coral"]["gain"]["control"]), "source-only");
        VERIFY_NEAR(summary["coral"]["gain-over-baseline"]["mean"],
                    double(summary["coral"]["accuracy"]) - double(summary["baseline"]["accuracy"]),
                    1e-9);
        QVERIFY(!summary["baseline"].contains("gain"));
        VERIFY_CONTAINS(runCli({"study", study}).output, ") over source-only: ");
    }

    void mergedShardsEqualTheWholeAndResumingRepeatsNothing()
    {
        Strings merge{"merge", "--save", m_folder / "merged.shiftlab", "--json"};
        for (const char *shard : {"1", "2", "3"}) {
            merge.push_back(m_folder / shard);
            QCOMPARE(runCli({"study", m_study, "--shard", shard + std::string("/3"), "--save",
                             merge.back()})
                         .status,
                     0);
        }
        const CommandResult whole = runCli({"study", m_study, "--json"});
        QVERIFY(withoutTimes(runCli(merge)) == withoutTimes(whole));

        const double seconds = loadSession(m_folder / "2").findRun(2)->seconds;
        QVERIFY(withoutTimes(runCli({"study", m_study, "--save", m_folder / "2", "--json"}))
                == withoutTimes(whole));
        QCOMPARE(loadSession(m_folder / "2").findRun(2)->seconds, seconds);
    }

    void theSlurmScriptRunsAndMergesItsShards()
    {
        const Path session = m_folder / "it's $HOME.shiftlab";
        const Path script = m_folder.write(
            "job.sh", runCli({"slurm", m_study, "--shards", "2", "--save", session}).output);
        for (const char *task : {"SLURM_ARRAY_TASK_ID=1", "SLURM_ARRAY_TASK_ID=2"})
            QCOMPARE(runProgram("env", {task, "SLURM_CPUS_PER_TASK=1", "sh", script}).status, 0);
        QCOMPARE(runProgram("sh", {script, "merge"}).status, 0);
        QCOMPARE(loadSession(session).runs.size(), 20U);
    }

    void reportsKeepNamesAsTextAndMarkTheOracle()
    {
        runCli({"study", m_study, "--save", m_folder / "r.shiftlab"});
        for (const auto &[file, name] : {std::pair{"r.html", "a&#38;b"},
                                         {"r.tex", "a\\&b"},
                                         {"r.md", "a\\&b"},
                                         {"r.csv", "a&b"}}) {
            QCOMPARE(runCli({"report", m_folder / "r.shiftlab", "--out", m_folder / file}).status,
                     0);
            VERIFY_CONTAINS(readFile(m_folder / file), name);
            VERIFY_CONTAINS(readFile(m_folder / file), "SA: oracle");
        }
        VERIFY_CONTAINS(readFile(m_folder / "r.html"), "circular score");
        VERIFY_CONTAINS(latexEscaped("[1]\\input{_}"), "{[}1]\\textbackslash{}input\\{\\_\\}");
    }

    void aSessionsSetUpBecomesAnEqualStudy()
    {
        const CommandResult first =
            runCli({"study", m_study, "--save", m_folder / "s.shiftlab", "--json"});
        const Path copy =
            m_folder.write("deeper/copy.toml",
                           studyText(loadSession(m_folder / "s.shiftlab"), m_folder / "deeper"));
        QVERIFY(withoutTimes(runCli({"study", copy, "--json"})) == withoutTimes(first));
        QCOMPARE(readStudy("surf-semi").plan.trials, 10);
    }

    void mistakesAreRefusedWithTheirPlace()
    {
        const std::string huge =
            fmt::format("[methods.ils]\nlambda = {0}\nanchor = {0}", "'[1 to 1000 in 999]'");
        for (const auto &[text, cause] : std::vector<std::pair<std::string, std::string>>{
                 {"trails = 3", "line 2, trails: there is no such key"},
                 {"trials = 0", "line 2, trials: must be"},
                 {"trials = ", "line 2: "},
                 {"[methods.isl]", "line 2, methods.isl: there is no method"},
                 {"[methods.sa]\nsize = 3", "line 3, size: sa has no parameter"},
                 {"[methods.sa]\ndimensions = []",
                  "line 3, dimensions: sa.dimensions is an empty sweep"},
                 {huge, "line 4, anchor: ils.anchor would make 998001 runs"},
                 {"tasks = [['x', 'y']]\n[methods.sa]", "a task names 'x'"},
                 {"", "names no method"}}) {
            const CommandResult result =
                runCli({"study", m_folder.write("bad.toml",
                                                "datasets = ['a&b.csv', 'target.csv']\n" + text)});
            VERIFY_CONTAINS(result.errors, cause);
            QCOMPARE(result.status, 2);
        }
    }
};

SHIFTLAB_TEST(StudyTest)
#include "StudyTest.moc"
