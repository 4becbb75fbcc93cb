#include "core/base/Csv.h"
#include "core/session/LabelFile.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// The verdict, suggestions and labels, through the real command line.
class VerdictTest : public QObject
{
    Q_OBJECT

    static Dataset shifted()
    {
        return Blobs{
            .name = "target", .classes = 4, .rowsPerClass = 60, .width = 6, .shift = 2.5, .seed = 2}
            .make();
    }

    /// Runs from the source to this target, and returns the session.
    Path sessionFor(const Dataset &target, const std::string &options = {},
                    const Strings &more = {}) const
    {
        writeCsv(target, m_folder / "target.csv");
        const Path session = m_folder / "s.shiftlab";
        Strings arguments{"run",
                          "--source",
                          m_folder / "source.csv",
                          "--target",
                          (m_folder / "target.csv").string() + options,
                          "--method",
                          "auto",
                          "--save",
                          session};
        arguments.append_range(more);
        const CommandResult result = runCli(arguments);
        return result.status == 0 ? session : Path(result.errors);
    }

    static nlohmann::json verdictOn(const Path &session)
    {
        return runCli({"verdict", session, "--json"}).json();
    }

    /// Fills in the truth for the rows that `suggest` lists.
    Path answered(const Path &session, const Dataset &target, bool isAudit) const
    {
        Strings arguments{"suggest", session, "--count", "24", "--json"};
        if (isAudit)
            arguments.emplace_back("--audit");
        std::string text = "row,label,audit\n";
        for (const Index row : runCli(arguments).json()["rows"].get<Indices>())
            text += csvLine(
                {std::to_string(row), std::string(target.classOf(row)), isAudit ? "yes" : ""});
        return m_folder.write("answers.csv", text);
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase()
    {
        writeCsv(Blobs{.classes = 4, .rowsPerClass = 80, .width = 6}.make(),
                 m_folder / "source.csv");
    }

    void hiddenLabelsChangeNoVerdictAndNoSuggestion()
    {
        const auto answers = [&](const Dataset &target, const std::string &options) {
            const Path session = sessionFor(target, options, {"--method", "ils"});
            return verdictOn(session).dump() + runCli({"suggest", session, "--run", "2"}).output;
        };
        const std::string unlabelled = answers(shifted(), ":labels=none");
        VERIFY_CONTAINS(unlabelled, "row,name,predicted,label\n");
        QCOMPARE(answers(shifted(), ""), unlabelled);
        Dataset scrambled = shifted();
        scrambled.classNames = {"d", "a", "x", "y"};
        QCOMPARE(answers(scrambled, ""), unlabelled);
    }

    /// The source's cross-validation gives 76 and 100 for these, and `auto` is not in the session.
    void theEstimateFollowsTheTruthOnRealShifts()
    {
        SKIP_WITHOUT_DATA();
        for (const auto &[source, target] :
             {std::pair{"land_cover/europe2003", "land_cover/south_america"},
              {"bearing_loads/load0hp", "bearing_loads/load1hp"}}) {
            const auto file = [](const char *name) {
                return dataPath(fmt::format("real-shifts/{}.npz", name));
            };
            const Path session = m_folder / "real.shiftlab";
            const nlohmann::json runs =
                runCli({"run", "--source", file(source), "--target", file(target), "--method",
                        "baseline", "--method", "coral", "--save", session, "--json"})
                    .json()["runs"];
            const nlohmann::json estimates = verdictOn(session)["runs"];
            for (const std::size_t run : {0, 1}) {
                const auto truth = runs[run]["accuracy"].get<double>();
                QCOMPARE_LE(estimates[run]["low"].get<double>(), truth);
                QCOMPARE_GE(estimates[run]["high"].get<double>(), truth);
                VERIFY_NEAR(estimates[run]["estimate"].get<double>(), truth, 18);
            }
        }
    }

    void theColumnThatMovedIsNamed()
    {
        Dataset target =
            Blobs{.name = "target", .classes = 4, .rowsPerClass = 60, .width = 6, .seed = 2}.make();
        const nlohmann::json same = verdictOn(sessionFor(target));
        QVERIFY2(same["shift"]["detected"] == false, same["shift"].dump().c_str());
        QCOMPARE_GT(same["runs"][0]["estimate"].get<double>(), 85);

        target.features.col(3).array() += 4;
        const nlohmann::json shift = verdictOn(sessionFor(target))["shift"];
        QVERIFY(shift["detected"] == true && shift["changed-columns"] == 1);
        QVERIFY(shift["columns"][0]["name"] == "x3");
        QCOMPARE_GT(shift["separability"].get<double>(), 80);
        VERIFY_NEAR(shift["halves-separability"].get<double>(), 50, 10);
    }

    void labelsAreLearntFromAndAnAuditMeasures()
    {
        const Dataset target = shifted();
        const Path session = sessionFor(target);
        const double before = loadSession(session).requireRun(1)->accuracy().value();
        QCOMPARE(runCli({"labels", session, "--import", answered(session, target, false)}).status,
                 0);
        QVERIFY(verdictOn(session)["next"] == "refit");
        QCOMPARE(runCli({"labels", session, "--refit"}).status, 0);
        const SharedRun refitted = loadSession(session).requireRun(2);
        QCOMPARE(refitted->classified()->heldOut.shots.size(), 24U);
        QCOMPARE_GE(refitted->accuracy().value(), std::max(before - 1, 90.0));

        runCli({"labels", session, "--import", answered(session, target, true)});
        const nlohmann::json verdict = verdictOn(session);
        const nlohmann::json &measured = verdict["runs"][1];
        QVERIFY2(verdict["recommended"] == 2 && verdict["next"] == "export"
                     && measured["audited"] == 24,
                 verdict.dump().c_str());
        QCOMPARE_LE(measured["low"].get<double>(), refitted->accuracy().value());
        QCOMPARE_GE(measured["high"].get<double>(), refitted->accuracy().value());
        // The audit's labels give no method anything to learn from.
        QCOMPARE(runCli({"labels", session, "--refit", "--json"}).json()["runs"].size(), 0U);

        runCli({"labels", session, "--export", m_folder / "all.csv"});
        RunContext context;
        QVERIFY(readLabelFile(m_folder / "all.csv", target, context)
                == loadSession(session).labelling("target"));
        runCli({"report", session, "--out", m_folder / "report.html"});
        VERIFY_CONTAINS(readFile(m_folder / "report.html"), "Use Auto (run 2). It measures");
    }

    void everyMethodLearnsANewClassFromGivenLabels()
    {
        Dataset target =
            Blobs{.name = "target", .classes = 4, .rowsPerClass = 60, .width = 6, .seed = 2}.make();
        target.features.topRows(60).array() += 15;
        target.classNames[0] = "new";
        std::string text = "row,label\n200,\n";
        for (int row = 0; row < 8; ++row)
            text += fmt::format("{},new\n", row);
        const Session session =
            loadSession(sessionFor(target, "",
                                   {"--labels", m_folder.write("known.csv", text), "--method",
                                    "source-only", "--method", "ils"}));
        for (const SharedRun &run : session.runs) {
            const Classified &outcome = *run->classified();
            QCOMPARE(outcome.classNames[outcome.predictions.labels[30]], "new");
            QCOMPARE(outcome.heldOut.shots.size(), 8U);
        }
    }

    void labelFilesAreMatchedOrRefused()
    {
        const Dataset target = loadFile(
            m_folder.write("named.csv", "id,x,y\nann,1.5,2.5\n,,\nbob,0.5,1.5\ncy,2.5,0.5\n"));
        const auto read = [&](const char *text) {
            RunContext context;
            return readLabelFile(m_folder.write("labels.csv", text), target, context).labels;
        };
        QCOMPARE(read("Name;Label\r\nBOB;fox\r\nann;\r\n"), (GivenLabels{{1, "fox"}}));
        QCOMPARE(read("label,row\n7,3\n"), (GivenLabels{{2, "7"}})); // The line of gaps is row 1.
        VERIFY_CONTAINS(refusalOf([&] { read("row,label\n9,a\n"); }), "has no row 9");
        VERIFY_CONTAINS(refusalOf([&] { read("name,label\ndee,a\n"); }), "no sample named 'dee'");
        VERIFY_CONTAINS(refusalOf([&] { read("row,name,label\n0,bob,a\n"); }),
                        "is 'ann', not 'bob'");
        VERIFY_CONTAINS(refusalOf([&] { read("row,label\n0,a\n0,b\n"); }), "both 'a' and 'b'");
        VERIFY_CONTAINS(refusalOf([&] { read("row,class\n0,a\n"); }), "needs the column label");
    }

    void suggestKeepsAFileOfAnswers()
    {
        const Path session = sessionFor(shifted());
        const Path answers = m_folder.write("ask.csv", "row,name,predicted,label\n3,,a,b\n");
        VERIFY_CONTAINS(runCli({"suggest", session, "--out", answers}).errors,
                        "labels that the session lacks");
        QVERIFY(readFile(answers).ends_with("a,b\n"));
    }

    void distanceGivesTheHalvesAsItsReference()
    {
        writeCsv(shifted(), m_folder / "target.csv");
        const nlohmann::json result = runCli({"distance", "--source", m_folder / "source.csv",
                                              "--target", m_folder / "target.csv", "--json"})
                                          .json();
        QCOMPARE_GT(result["halves"]["stein"].get<double>(), 0);
        QCOMPARE_GT(result["distances"]["stein"].get<double>(),
                    3 * result["halves"]["stein"].get<double>());
    }
};

SHIFTLAB_TEST(VerdictTest)
#include "VerdictTest.moc"
