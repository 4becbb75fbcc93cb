#include "core/base/Download.h"
#include "core/base/Zip.h"
#include "core/session/SessionFile.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"
#include "tests/support/LoopbackServer.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class DataCommandsTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;
    LoopbackServer m_server;

    CommandResult classify(const std::string &source, const std::string &target)
    {
        return runCli({"run", "--source", m_scratch.write("s.csv", source), "--target",
                       m_scratch.write("t.csv", target), "--method", "source-only", "--json"});
    }

    void offer(const nlohmann::json &benchmark)
    {
        qputenv(
            "SHIFTLAB_CATALOGUE",
            m_scratch.write("catalogue.json", nlohmann::json::array({benchmark}).dump()).string());
    }

private Q_SLOTS:
    void initTestCase() { qputenv("SHIFTLAB_CACHE", (m_scratch / "cache").string()); }
    void cleanup() { qunsetenv("SHIFTLAB_CATALOGUE"); }

    void classesAreMatchedByName()
    {
        const std::string source = "w,label\n0,a\n10,b\n20,c\n";
        const auto accuracy = [&](const std::string &target) {
            return classify(source, target).json()["runs"][0]["accuracy"];
        };
        QVERIFY(accuracy("w,label\n21,c\n1,a\n") == 100);
        QVERIFY(accuracy("w,label\n21,c\n1,d\n") == 50);
        QVERIFY(accuracy("w\n21\n1\n").is_null());
        QVERIFY(accuracy("w,label\n21,3\n1,1\n").is_null());
        VERIFY_CONTAINS(classify(source, "w,label\n21,3\n1,1\n").errors, "share no class name");
        QVERIFY(
            classify("w,label\n0,3\n9,7\n", "w,label\n8,7.0\n1,3.0\n").json()["runs"][0]["accuracy"]
            == 100);
        VERIFY_CONTAINS(classify("w,label\n0,a\n1,a\n", source).errors, "only the class 'a'");
        VERIFY_CONTAINS(classify(source, "w,h,label\n1,2,a\n").errors,
                        "only in t, which are not used: h");
    }

    void inspectShowsEachColumn()
    {
        const std::string file =
            m_scratch.write("visits.csv", "ward,paid,notes,label\n3,yes,late,a\n7,,,b\n3,no,,a\n");
        const nlohmann::json read = runCli({"inspect", file + ":category=ward", "--json"}).json();
        QVERIFY(read["columns"][0]["categories"] == nlohmann::json::array({"3", "7"}));
        QVERIFY(read["columns"][1]["type"] == "yes-no" && read["columns"][1]["gaps"] == 1);
        QVERIFY(read["left-out"][0]["name"] == "notes");
        const std::string unlabelled = m_scratch.write("new.csv", "PAID,ward\nno,3\nno,4\n");
        const std::string report = runCli({"inspect", file, unlabelled}).output;
        VERIFY_CONTAINS(report, "yes-no");
        VERIFY_CONTAINS(report, "1 (3 = 1)");
        QVERIFY2(!report.contains("classes only"), report.c_str());
    }

    void imageFoldersWorkWhereverFilesDo()
    {
        for (const char *domain : {"day", "night"}) {
            m_scratch.write(fmt::format("photos/{}/red/1.ppm", domain), plainImage(250, 0, 0));
            m_scratch.write(fmt::format("photos/{}/blue/1.ppm", domain), plainImage(0, 0, 250));
        }
        const std::string session = m_scratch / "photos.shiftlab";
        const auto benchmark =
            runCli({"benchmark", m_scratch / "photos", "--backbone", "colour-histogram", "--method",
                    "source-only", "--save", session, "--json"})
                .json();
        QCOMPARE(benchmark["runs"].size(), 2);
        QVERIFY(benchmark["summary"]["source-only"]["accuracy"] == 100);
        const std::string red = m_scratch / "photos/day/red";
        QCOMPARE(runCli({"predict", session, "--run", "1", red}).output,
                 "row,predicted,name,confidence\n0,red,1.ppm,1\n");

        const std::string features = m_scratch / "red.npz";
        QCOMPARE(runCli({"extract", red, "--backbone", "hog", "--out", features}).status, 0);
        QVERIFY(runCli({"inspect", features, "--json"}).json()["features"] == 1764);
        VERIFY_CONTAINS(runCli({"predict", session, "--run", "1", features}).errors, "from hog");
        VERIFY_CONTAINS(runCli({"extract", features, "--out", features}).errors, "it is an input");
    }

    void inspectChecksPairs()
    {
        const Path file =
            m_scratch.write("two.csv", "domain,w,h,label\ns,1,5,a\ns,2,5,b\nt,2,5,b\n");
        const auto result = runCli({"inspect", file, "--json"}).json();
        QVERIFY(result["datasets"][0]["check"]["constant-columns"] == 1);
        QCOMPARE(result["pairs"][0]["shared-rows"].dump(), "[[1,2]]");
        VERIFY_CONTAINS(runCli({"inspect", file}).output, "classes only in two:s");
    }

    void publishedSplitsDecideTheLabelledRows()
    {
        SKIP_WITHOUT_DATA();
        const Path folder = dataPath("office-caltech10-surf");
        const auto run = [&](const char *target, const Path &splits, const char *trials) {
            return runCli({"run", "--source", folder / "amazon_SURF_L10.mat", "--target",
                           folder / target, "--method", "source-only", "--splits", splits,
                           "--trials", trials, "--save", m_scratch / "splits.shiftlab"});
        };
        QCOMPARE(run("dslr_SURF_L10.mat", folder / "splits", "2").status, 0);
        const Session session = loadSession(m_scratch / "splits.shiftlab");
        QCOMPARE(session.runs[0]->classified()->heldOut.shots.size(), 30);
        for (const Index row : {3, 11, 12, 31, 30}) // The start of train.target{1}.
            QVERIFY(std::ranges::contains(session.runs[0]->classified()->heldOut.shots, row - 1));
        QVERIFY(session.runs[0]->classified()->heldOut.shots
                != session.runs[1]->classified()->heldOut.shots);
        VERIFY_CONTAINS(run("dslr_SURF_L10.mat", folder / "splits", "21").errors, "20 trials only");
        const Path file =
            folder / "splits/SameCategory_amazon-dslr_20RandomTrials_10Categories.mat";
        VERIFY_CONTAINS(run("webcam_SURF_L10.mat", file, "1").errors, "157 rows");
    }

    void theBuiltInChecksumsAreThoseOfThePublishedFiles()
    {
        SKIP_WITHOUT_DATA();
        const std::string catalogue =
            readFile(Path(SHIFTLAB_SOURCE_DIR) / "resources/catalogue.json");
        for (const char *file :
             {"office-caltech10-surf/dslr_SURF_L10.mat", "features/coil20/COIL_1.mat"})
            QVERIFY(catalogue.contains(sha256OfFile(dataPath(file))));
        QVERIFY(runCli({"catalogue", "--json"}).json()["benchmarks"][0]["preprocess"]
                == "histogram");
    }

    void aFolderOfTablesIsABenchmark()
    {
        const ScratchFolder folder;
        for (const char *name : {"north.csv", "south.csv", "west.csv", ".hidden"})
            folder.write(name, "w,label\n1.5,a\n9.5,b\n2.5,a\n8.5,b\n");
        const nlohmann::json runs = runCli({"benchmark", (folder / "west.csv").parent_path(),
                                            "--method", "source-only", "--json"})
                                        .json()["runs"];
        QCOMPARE(runs.size(), 6U);
        QVERIFY(runs[0]["source"] == "north" && runs[0]["samples"] == 4);
        VERIFY_NEAR(runs[0]["accuracy-low"].get<double>(), 51.0, 0.1);
    }

    void benchmarksAreVerified()
    {
        const std::string table = "domain,w,label\ns,1,a\ns,9,b\nt,2,a\nt,8,b\n";
        offer({{"id", "toy"},
               {"name", "Toy"},
               {"preprocess", "standardize"},
               {"url", m_server.serve("/", {})},
               {"parts", {{{"path", "toy.csv"}, {"sha256", sha256Of(table)}}}}});
        const Path folder = m_scratch / "cache/benchmarks/toy";
        const std::vector<std::pair<LoopbackServer::Reply, std::string>> faults{
            {{.status = 404}, "404"},
            {{.body = table.substr(0, 9), .missingBytes = 20}, "20 bytes"},
            {{table + '\n'}, "wrong checksum"}};
        for (const auto &[reply, cause] : faults) {
            m_server.serve("/toy.csv", reply);
            VERIFY_CONTAINS(runCli({"catalogue", "toy"}).errors, cause);
            QVERIFY(std::filesystem::is_empty(folder));
        }

        m_server.serve(
            "/toy.csv",
            {.status = 302, .headers = "Location: " + m_server.serve("/moved", {table}) + "\r\n"});
        QCOMPARE(runCli({"benchmark", "toy", "--method", "source-only", "--save",
                         m_scratch / "toy.shiftlab"})
                     .status,
                 0);
        QVERIFY(loadSession(m_scratch / "toy.shiftlab").plan.conditions.preprocessing
                == Preprocessing::Standardize);
        const int requests = m_server.requestCount();
        runCli({"catalogue", "toy"});
        QCOMPARE(m_server.requestCount(), requests);
        writeFileAtomically(folder / "toy.csv", {"spoilt"});
        runCli({"catalogue", "toy"});
        QCOMPARE(readFile(folder / "toy.csv"), table);
    }

    void archivesAreVerified()
    {
        const auto fetch = [&](const std::string &second, std::string_view commit) {
            const std::string image = plainImage(1, 2, 3);
            writeZip(m_scratch / "a.zip", {{"repo/Day1/a/1.ppm", image}, {second, image}}, commit);
            offer({{"id", "pictures"},
                   {"name", "Pictures"},
                   {"commit", "abc"},
                   {"url", m_server.serve("/a.zip", {readFile(m_scratch / "a.zip")})},
                   {"parts", {{{"path", "day"}, {"images", 2}}}}});
            return runCli({"catalogue", "pictures"});
        };
        VERIFY_CONTAINS(fetch("repo/Day1/b/1.ppm", "def").errors, "not an archive of commit abc");
        VERIFY_CONTAINS(fetch("repo/Day1/../../stray.ppm", "abc").errors, "does not hold 2 images");
        QVERIFY(!exists(m_scratch / "cache/benchmarks/stray.ppm"));
        QVERIFY(!exists(m_scratch / "cache/benchmarks/pictures"));
        QCOMPARE(fetch("repo/Day1/b/1.ppm", "abc").status, 0);
        QVERIFY(exists(m_scratch / "cache/benchmarks/pictures/day/b/1.ppm"));
    }

    void aSilentDownloadCanBeCancelled()
    {
        const std::string url =
            m_server.serve("/slow", {.body = "a", .missingBytes = 1, .stalls = true});
        std::stop_source stop;
        RunContext context(stop.get_token(), [&](const Progress &progress) {
            if (progress.fraction == 0.5)
                stop.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, download(url, m_scratch / "slow/file", context));
        QVERIFY(std::filesystem::is_empty(m_scratch / "slow"));
    }
};

SHIFTLAB_TEST(DataCommandsTest)
#include "DataCommandsTest.moc"
