#include "core/analysis/Latent.h"
#include "core/data/ReadOptions.h"
#include "core/data/readers/Formats.h"
#include "core/deep/Architectures.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// `export`, and what the user is told of their rows, through the real command line.
class ExportTest : public QObject
{
    Q_OBJECT

    CommandResult save(const Path &file, const Strings &methods) const
    {
        Strings arguments{
            "run",    "--source", m_folder / "source.csv", "--target", m_folder / "target.csv",
            "--save", file};
        arguments.append_range(methods);
        return runCli(arguments);
    }

    CommandResult exportRun(const char *id, const char *name) const
    {
        return runCli({"export", session(), "--run", id, "--out", m_folder / name});
    }

    Path session() const { return m_folder / "s.shiftlab"; }

    const ScratchFolder m_folder;
    const Dataset m_target =
        Blobs{.name = "target", .rowsPerClass = 20, .shift = 2, .seed = 2}.make();
    LatentRows m_latent; ///< Of run 1.
    Strings m_predicted;

private Q_SLOTS:
    void initTestCase()
    {
        writeCsv(Blobs().make(), m_folder / "source.csv");
        writeCsv(m_target, m_folder / "target.csv");
        QCOMPARE(save(session(), {"--method", "sa", "--set", "sa.dimensions=4", "--method", "spl"})
                     .status,
                 0);
        const Session saved = loadSession(session());
        RunContext context;
        const auto datasets = reloadDatasetsOf(saved.runs, saved, context);
        const SharedRun run = saved.runs.front();
        m_latent =
            Space{.spec = run->spec, .run = run, .sources = {datasets[0]}, .target = datasets[1]}
                .rows();
        for (const int label : run->classified()->predictions.labels)
            m_predicted.push_back(run->classified()->classNames[label]);
    }

    void arraysHoldBothDomains()
    {
        for (const char *name : {"a.npz", "a.mat"}) {
            VERIFY_CONTAINS(exportRun("1", name).errors, "holds every row of source and target");
            const auto file = openArrayFile(m_folder / name, {});
            QCOMPARE(largestGap(file->read(file->named("source"), false, {}), m_latent.source()),
                     0);
            QCOMPARE(largestGap(file->read(file->named("target"), false, {}), m_latent.target()),
                     0);
            QCOMPARE(file->readList(file->named("predictions")), m_predicted);
            QCOMPARE(joined(file->readList(file->named("target_labels")), " "),
                     classesOf(m_target));
            QCOMPARE(file->readList(file->named("classes")), (Strings{"a", "b", "c"}));
        }
    }

    void tablesHoldBothDomains()
    {
        for (const char *name : {"a.csv", "a.parquet"}) {
            QCOMPARE(exportRun("1", name).status, 0);
            Parameters options{
                {"domain", "target"}, {"features", "f1+f2+f3+f4"}, {"labels", "label"}};
            const Dataset target = loadFile(m_folder / name, options);
            QCOMPARE(largestGap(target.features, m_latent.target()), 0);
            QCOMPARE(classesOf(target), classesOf(m_target));
            options["labels"] = "predicted";
            QCOMPARE(classesOf(loadFile(m_folder / name, options)), joined(m_predicted, " "));
        }
    }

    void anExportComesBackAsARun()
    {
        exportRun("1", "a.npz");
        const Path copy = m_folder.write("copy.shiftlab", readFile(session()));
        QCOMPARE(runCli({"add-run", copy, "--name", "Again", "--predictions", m_folder / "a.npz",
                         "--embeddings", m_folder / "a.npz"})
                     .status,
                 0);
        const Session saved = loadSession(copy);
        QCOMPARE(saved.runs.back()->classified()->predictions.labels,
                 saved.runs.front()->classified()->predictions.labels);
        QCOMPARE(largestGap(*saved.runs.back()->classified()->stored->target, m_latent.target()),
                 0);
        VERIFY_CONTAINS(runCli({"export", copy, "--run", "3", "--out", m_folder / "m.onnx"}).errors,
                        "run 3 has no model");
    }

    void aModelSaysWhatItHoldsAndHowToRunIt()
    {
        const CommandResult nearest = exportRun("1", "m.onnx");
        VERIFY_CONTAINS(nearest.errors, "m.onnx holds 90 rows of your data");
        VERIFY_CONTAINS(nearest.output, "onnxruntime.InferenceSession(");
        QVERIFY(!readFile(m_folder / "m.onnx").contains((m_folder / "").string()));
        QVERIFY(!exportRun("2", "m.onnx").errors.contains("holds"));
    }

    void aSessionSaysWhatItHolds()
    {
        const Path file = m_folder / "other.shiftlab";
        QVERIFY(!save(file, {"--method", "sinkhorn", "--method", "spl", "--set",
                             "sinkhorn.classifier=svm"})
                     .errors.contains("SPL"));
        VERIFY_CONTAINS(
            save(file, {"--method", "sinkhorn", "--set", "sinkhorn.classifier=svm"}).errors,
            "holds rows of your data, kept by Sinkhorn");
        QVERIFY(!save(file, {"--method", "coral", "--set", "coral.classifier=svm"})
                     .errors.contains("holds"));
        VERIFY_CONTAINS(runCli({"pack", file, "--out", m_folder / "packed.shiftlab"}).errors,
                        "holds every row of source, target");
    }

    void reportsNameNoFolder()
    {
        const Path file = m_folder / "paths.shiftlab";
        Random random(1);
        const std::string weights =
            m_folder.write("own.safetensors", encodeSafetensors(smallTrunk(random)));
        const std::string broken = m_folder.write("broken.safetensors", "text");
        runCli({"run", "--source", "example:printed", "--target", "example:sketched", "--save",
                file, "--method", "deep-coral", "--set", "deep-coral.steps=2", "--set",
                "deep-coral.backbone=" + weights, "--method", "deep-logcoral", "--set",
                "deep-logcoral.backbone=" + broken});
        for (const char *name : {"r.html", "r.csv", "r.md", "r.tex"}) {
            const CommandResult written =
                runCli({"report", file, "--out", m_folder / name, "--json"});
            QCOMPARE(written.status, 0);
            VERIFY_CONTAINS(written.output, name);
            const std::string report = readFile(m_folder / name);
            VERIFY_CONTAINS(report, "own.safetensors");
            QVERIFY2(!report.contains("shiftlab é"), name);
        }
    }

    void wrongRequestsAreRefused()
    {
        VERIFY_CONTAINS(exportRun("1", "m.pkl").errors, "must end in .onnx");
        VERIFY_CONTAINS(exportRun("9", "m.onnx").errors, "there is no run 9");
        VERIFY_CONTAINS(exportRun("1", "target.csv").errors, "it is an input");
    }
};

SHIFTLAB_TEST(ExportTest)
#include "ExportTest.moc"
