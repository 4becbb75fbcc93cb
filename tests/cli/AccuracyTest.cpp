#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// The documented figures on Office+Caltech10 SURF.
class AccuracyTest : public QObject
{
    Q_OBJECT

    static std::string surf(const std::string &domain)
    {
        return dataPath("office-caltech10-surf/" + domain + "_SURF_L10.mat");
    }

    static nlohmann::json benchmark(const std::string &method, const Strings &more = {})
    {
        Strings arguments{"benchmark",       surf("amazon"), surf("webcam"), surf("dslr"),
                          surf("Caltech10"), "--preprocess", "histogram",    "--json",
                          "--method",        method};
        arguments.append_range(more);
        return runCli(arguments).json();
    }

    static double meanAccuracy(const std::string &method, const Strings &more = {})
    {
        return benchmark(method, more)["summary"][method]["accuracy"];
    }

private Q_SLOTS:
    void initTestCase() { SKIP_WITHOUT_DATA(); }

    void sourceOnlyMatchesThePublishedFigures()
    {
        const auto result = benchmark("source-only");
        VERIFY_NEAR(result["summary"]["source-only"]["accuracy"], 31.4, 0.05);
        VERIFY_NEAR(result["runs"][0]["accuracy"], 29.8, 0.05); // amazon to webcam
        VERIFY_NEAR(result["runs"][9]["accuracy"], 23.7, 0.05); // Caltech to amazon
    }

    void coralWithAnSvm()
    {
        QCOMPARE_GE(meanAccuracy("coral", {"--set", "coral.classifier=svm"}), 47.0);
    }

    void ilsUnderEachProtocol()
    {
        QCOMPARE_GE(meanAccuracy("ils"), 48.0);
        QCOMPARE_GE(meanAccuracy("ils", {"--protocol", "sampled", "--trials", "10"}), 45.5);
        QCOMPARE_GE(meanAccuracy("ils", {"--protocol", "semi", "--trials", "10"}), 56.5);
    }

    void ilsAndItsSelfTrainingOnRawPixels()
    {
        const auto accuracy = [](const char *file, const Strings &more) {
            Strings arguments{"benchmark", dataPath(file), "--json", "--method", "ils"};
            arguments.append_range(more);
            return double(runCli(arguments).json()["summary"]["ils"]["accuracy"]);
        };
        const Strings selfTraining{"--set", "ils.preset=self-training"};
        QCOMPARE_GE(accuracy("features/digits/USPS_vs_MNIST.mat", {}), 62.0);
        QCOMPARE_GE(accuracy("features/digits/USPS_vs_MNIST.mat", selfTraining), 77.0);
        QCOMPARE_GE(accuracy("features/coil20/COIL_1.mat", {}), 88.5);
        QCOMPARE_GE(accuracy("features/coil20/COIL_1.mat", selfTraining), 93.0);
    }

    void baselinesReachTheirReferenceFigures()
    {
        for (const auto &[method, least] : std::map<std::string, double>{{"sa", 42.8},
                                                                         {"gfk", 43.7},
                                                                         {"tca", 45.6},
                                                                         {"jda", 46.0},
                                                                         {"meda", 50.8},
                                                                         {"spl", 50.6},
                                                                         {"sinkhorn", 39.3}})
            QCOMPARE_GE(meanAccuracy(method), least);
    }

    void autoNeedsNoPreprocessing()
    {
        const auto accuracy = [](Strings files) {
            files.insert(files.begin(), {"benchmark", "--json", "--method", "auto"});
            return double(runCli(files).json()["summary"]["auto"]["accuracy"]);
        };
        QCOMPARE_GE(accuracy({surf("amazon"), surf("webcam"), surf("dslr"), surf("Caltech10")}),
                    54.0);
        QCOMPARE_GE(accuracy({dataPath("features/digits/USPS_vs_MNIST.mat")}), 69.0);
        QCOMPARE_GE(accuracy({dataPath("features/coil20/COIL_1.mat")}), 92.0);
    }

    void deepLogCoralIsNotBelowItsControl()
    {
        const auto summary =
            benchmark("deep-logcoral", {"--method", "deep-source-only"})["summary"];
        const double control = summary["deep-source-only"]["accuracy"];
        QCOMPARE_GE(control, 46.6);
        QCOMPARE_GE(double(summary["deep-logcoral"]["accuracy"]), control);
    }

    void distancesMatchPyRiemann()
    {
        const auto distance = [](const char *ridge) {
            return runCli({"distance", "--source", surf("amazon"), "--target", surf("webcam"),
                           "--preprocess", "histogram", "--ridge", ridge, "--json"});
        };
        const auto distances = distance("0.01").json()["distances"];
        for (const auto &[name, expected] :
             std::map<std::string, double>{{"euclidean", 62.661004},
                                           {"log-euclidean", 97.027243},
                                           {"affine-invariant", 103.312854},
                                           {"bures-wasserstein", 24.855916},
                                           {"stein", 855.844751}}) {
            VERIFY_NEAR(distances[name], expected, 1e-6 * expected);
        }
        VERIFY_CONTAINS(distance("0").errors, "rank 799 and 294 of 800");
    }
};

SHIFTLAB_TEST(AccuracyTest)
#include "AccuracyTest.moc"
