#include "core/base/Random.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class TransferTest : public QObject
{
    Q_OBJECT

    static nlohmann::json summaryOf(Strings arguments)
    {
        arguments.insert(arguments.end(), {"--json", "--threads", "1"});
        const CommandResult result = runCli(arguments);
        if (result.status != 0)
            throw Error("{}", result.errors);
        return result.json()["summary"];
    }

private Q_SLOTS:
    /// The walkthrough of docs/methods/mucale.md, with less training.
    void theFourMethodsChainOnTheExample()
    {
        const ScratchFolder folder;
        const std::string model = folder / "letters.safetensors";
        const std::string session = folder / "chain.shiftlab";
        const std::string printed = "example:printed";
        const std::string sketched = "example:sketched";
        const auto learnt =
            summaryOf({"transfer", "--source", printed, "--train", printed, "--test", sketched,
                       "--set", "mucale.epochs=3", "--set", "mucale.flip=false", "--model", model});
        for (const char *row : {"specific", "generic", "mucale", "two-seed"})
            QVERIFY(learnt[row]["accuracy"].is_number());

        const auto adapted = summaryOf(
            {"run", "--source", printed, "--target", sketched, "--backbone", model, "--preprocess",
             "standardize", "--method", "ils", "--method", "deep-logcoral", "--save", session});
        for (const char *method : {"ils", "deep-logcoral"})
            QCOMPARE_GT(double(adapted[method]["accuracy"]), 25);

        const auto found =
            summaryOf({"retrieve", "--database", printed, "--queries", sketched, "--negatives",
                       printed, "--backbone", model, "--method", "slem", "--set", "slem.lambda=1",
                       "--adaptation", session, "--run", "1"});
        QCOMPARE_GT(double(found["slem"]["map"]), 20);
    }

    void aModelOfFeaturesIsABackboneForFeatureFiles()
    {
        const ScratchFolder folder;
        const std::string data = folder / "data.csv";
        const std::string model = folder / "model.safetensors";
        writeCsv(Blobs{.classes = 4}.make(), data);
        const Strings transfer{"transfer", "--source",   data,    "--train",          data,
                               "--test",   data,         "--set", "mucale.hidden=16", "--model",
                               model,      "--hierarchy"};
        const auto withTable = [&](std::string_view table) {
            Strings arguments = transfer;
            arguments.push_back(folder.write("groups.csv", table));
            return arguments;
        };
        const CommandResult refused = runCli(withTable("a,x\nb,x\nc,y\n"));
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.errors, "no generic class for 1 class: d");

        QCOMPARE_GT(double(summaryOf(withTable("a,x\nb,x\nc,y\nd,y\n"))["mucale"]["accuracy"]), 90);
        const CommandResult inspected = runCli({"inspect", data + ":backbone=" + model, "--json"});
        QCOMPARE(int(inspected.json()["features"]), 32 + 12); // Two levels, then the untouched.
    }

    void columnsOfFlagsAreAMultiLabelTask()
    {
        const ScratchFolder folder;
        std::string table = "x,y,z,cat,sofa,kind\n";
        Random random(1);
        for (int row = 0; row < 80; ++row) {
            const int cat = row % 2;
            const int sofa = row / 2 % 2;
            table += fmt::format("{},{},{},{},{},{}\n", 9 * cat + random.normal(),
                                 900 * sofa + 100 * random.normal(), random.normal(),
                                 cat == 1 ? "yes" : "no", 2 * sofa - 1, char('a' + row % 4));
        }
        const std::string file = folder.write("rows.csv", table);
        const std::string sets = file + ":labels=cat+sofa,ignore=kind";
        const Path predictions = folder / "predictions.csv";
        const auto summary = summaryOf(
            {"transfer", "--source", file + ":labels=kind,ignore=cat+sofa", "--train", sets,
             "--test", sets, "--multi-label", "semicolon", "--predictions", predictions});
        QCOMPARE_GT(double(summary["mucale"]["map"]), 99);
        VERIFY_CONTAINS(readFile(predictions), "\n0,none,");
        VERIFY_CONTAINS(readFile(predictions), "\n3,\"cat;sofa\",");
        VERIFY_CONTAINS(runCli({"inspect", file + ":labels=cat+kind"}).errors,
                        "must say yes or no");
    }
};

SHIFTLAB_TEST(TransferTest)
#include "TransferTest.moc"
