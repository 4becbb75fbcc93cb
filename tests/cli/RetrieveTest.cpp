#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class RetrieveTest : public QObject
{
    Q_OBJECT

    static double holidaysMap(const std::string &method, const Strings &more = {})
    {
        Strings arguments{"retrieve",    "--json",
                          "--threads",   "1",
                          "--method",    method,
                          "--database",  dataPath("holidays-805/colour-histograms.npz"),
                          "--negatives", dataPath("holidays-805/negatives-colour-histograms.npy")};
        arguments.append_range(more);
        return runCli(arguments).json()["summary"][method]["map"];
    }

private Q_SLOTS:
    void holidaysHistogramsGiveTheDocumentedTable()
    {
        SKIP_WITHOUT_DATA();
        const std::map<std::string, std::array<double, 3>> table{
            {"linear", {57.25, 64.08, 65.94}},
            {"polynomial", {67.37, 66.17, 66.16}},
            {"gaussian", {67.10, 66.92, 65.98}}};
        const Strings lambdas{"0.001", "0.01", "0.1"};
        for (const auto &[kernel, expected] : table) {
            for (std::size_t i = 0; i < lambdas.size(); ++i) {
                const double map =
                    holidaysMap("slem", {"--set", "slem.gamma=1", "--set", "slem.kernel=" + kernel,
                                         "--set", "slem.lambda=" + lambdas[i]});
                VERIFY_NEAR(map, expected[i], 0.02);
            }
        }
        VERIFY_NEAR(holidaysMap("cosine"), 65.24, 0.02);
        VERIFY_NEAR(holidaysMap("cosine", {"--ground-truth", dataPath("formats/gnd_holidays.mat")}),
                    65.24, 0.02);
        VERIFY_NEAR(holidaysMap("esvm", {"--set", "esvm.lambda=0.01"}), 66.3, 0.5);
        QCOMPARE_GE(holidaysMap("slem"), 66.5);
    }

    void revisitedGroundTruthGivesItsThreeProtocols()
    {
        const std::string features = fixture("cases/revisited/rfeat.mat");
        const Strings arguments{"retrieve",
                                "--method",
                                "cosine",
                                "--database",
                                features + ":features=X,samples=columns",
                                "--queries",
                                features + ":features=Q,samples=columns",
                                "--ground-truth",
                                fixture("cases/revisited/gnd_r.mat"),
                                "--json"};
        const CommandResult result = runCli(arguments);
        QVERIFY2(result.status == 0, result.errors.c_str());
        const auto run = result.json()["runs"][0];
        VERIFY_NEAR(run["map-easy"], 99.4, 0.05);
        VERIFY_NEAR(run["map-medium"], 84.0, 0.05);
        VERIFY_NEAR(run["map-hard"], 52.1, 0.05);
        QVERIFY(run["map"] == run["map-medium"]);
    }

    void foldersAreIndexedAndThenSearchedWithAPicture()
    {
        const ScratchFolder folder;
        for (int i = 0; i < 4; ++i) {
            folder.write(fmt::format("photos/{}/{}.ppm", i < 2 ? "red" : "blue", i),
                         i < 2 ? plainImage(250 - i, 0, 0) : plainImage(0, 0, 250 - i));
            folder.write(fmt::format("others/{}.ppm", i), plainImage(60 * i, 200, 60 * i));
        }
        const std::string session = folder / "index.shiftlab";
        const CommandResult indexed =
            runCli({"retrieve", "--database", folder / "photos", "--negatives", folder / "others",
                    "--backbone", "colour-histogram", "--method", "slem", "--k", "1", "--json",
                    "--save", session, "--rankings", folder / "all.csv"});
        QVERIFY2(indexed.status == 0, indexed.errors.c_str());
        QCOMPARE(double(indexed.json()["runs"][0]["map"]), 100.0);
        QCOMPARE(double(indexed.json()["runs"][0]["precision"]), 100.0);
        VERIFY_CONTAINS(readFile(folder / "all.csv"), "SLEM,0,blue/2.ppm,1,1,blue/3.ppm,");

        remove_all(folder / "others");
        const Path picture = folder.write("new.ppm", plainImage(245, 0, 0));
        VERIFY_CONTAINS(runCli({"search", session, "--run", "1", "--k", "1", picture}).output,
                        "red/");
        const CommandResult refused =
            runCli({"retrieve", "--database", folder / "photos", "--backbone", "colour-histogram",
                    "--method", "slem"});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.errors, "needs a pool");
    }
};

SHIFTLAB_TEST(RetrieveTest)
#include "RetrieveTest.moc"
