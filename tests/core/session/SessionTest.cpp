#include "core/base/Serialiser.h"
#include "core/run/EarlierRuns.h"
#include "core/session/Archive.h"
#include "core/session/Autosave.h"
#include "core/session/Envelope.h"
#include "core/session/Import.h"
#include "core/session/Links.h"
#include "core/session/Merge.h"
#include "core/session/Pack.h"
#include "core/session/PendingRuns.h"
#include "core/session/SessionFile.h"
#include "core/session/Study.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

class SessionTest : public QObject
{
    Q_OBJECT

    static Session smallSession()
    {
        const std::vector domains{shared(Blobs{"s", 2, 3, 3}.make()),
                                  shared(Blobs{"t", 2, 3, 3, 1, 2}.make())};
        Session session{
            .datasets = {recordOf(*domains[0]), recordOf(*domains[1])},
            .plan = {{{"s", "t"}}, {{"ils", {{"pairs", "9"}}}}, {Preprocessing::L2}, 4, 1ULL << 63},
            .notes = "café"};
        session.runs.push_back(
            std::make_shared<RunResult>(runMethod({"ils", {{"iterations", "2"}}}, domains)));
        session.views["view"] = {{{"zoom", "2"}}, {{"camera", {1, std::nan("")}}}};
        return session;
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void initTestCase() { qputenv("SHIFTLAB_CACHE", (m_folder / "cache").c_str()); }

    void everythingComesBack()
    {
        const Session saved = smallSession();
        saveSession(saved, m_folder / "a.shiftlab");
        const Session loaded = loadSession(m_folder / "a.shiftlab");
        QVERIFY(loaded.plan == saved.plan);
        QCOMPARE(loaded.notes, "café");
        QCOMPARE(loaded.datasets[1].contentHash, saved.datasets[1].contentHash);
        QVERIFY(std::isnan(loaded.views.at("view").cameras.at("camera")[1]));
        const RunResult &before = *saved.runs[0];
        const RunResult &after = *loaded.runs[0];
        QVERIFY(after.spec == before.spec && after.scores == before.scores);
        QVERIFY(after.classified()->heldOut.truth == before.classified()->heldOut.truth);
        QVERIFY(after.classified()->predictions.probabilities
                == before.classified()->predictions.probabilities);
        QCOMPARE(after.log.curves.back().values, before.log.curves.back().values);
        QVERIFY(after.log.path.back().target == before.log.path.back().target);
    }

    void everyReleasedFormatOpens()
    {
        for (std::uint64_t version = 1; version <= sessionFormatVersion; ++version) {
            const Path folder = Path(SHIFTLAB_SOURCE_DIR) / "tests/data/sessions";
            const Session session =
                loadSession(folder / fmt::format("format-{}.shiftlab", version));
            RunContext context;
            const SharedDataset target = reloadDataset(session.datasets.at(1), context);
            QCOMPARE_GE(session.runs.size(), 4U);
            if (version >= 3)
                QCOMPARE(session.labelling("target").forAudit(), (GivenLabels{{2, "c"}}));
            for (const SharedRun &run : session.runs | std::views::take(4)) {
                QCOMPARE(classify(*run->model(), *target, context).labels,
                         run->classified()->predictions.labels);
                QCOMPARE_GT(run->accuracy().value(), 60);
            }
        }
    }

    void equalMatricesAreStoredOnce()
    {
        std::vector<SharedMatrix> matrices(3);
        for (SharedMatrix &copy : matrices)
            copy = share(Random(1).normal(100, 100));
        QCOMPARE_LT(serialised(matrices).size(), 81000U);
    }

    void aNewerFormatIsRefusedByName()
    {
        saveSession({}, m_folder / "newer.shiftlab");
        std::string newer = readFile(m_folder / "newer.shiftlab");
        newer[8] = 99;
        VERIFY_CONTAINS(refusalOf([&] { loadSession(m_folder.write("newer.shiftlab", newer)); }),
                        "format 99, from a newer Shiftlab");
    }

    void formatTwoHoldsNamesAndData()
    {
        const Session session =
            loadSession(Path(SHIFTLAB_SOURCE_DIR) / "tests/data/sessions/format-2.shiftlab");
        QCOMPARE(session.runs[0]->name, "baseline");
        const DatasetRecord &photos = session.datasets.at(2);
        QCOMPARE(photos.packed->images->picture(3, 0).width, 32);
        QCOMPARE(readFile(photos.origin.options.at("backbone")),
                 readFile(fixture("channels-open.onnx")));
    }

    void sideFilesFollowTheSessionAndArePacked()
    {
        const auto truthOf = [](const Session &session) {
            return session.runs[0]->spec.conditions.values().at("ground-truth");
        };
        const RunResult run{.spec = {.task = RetrievalTask(),
                                     .conditions = {.settings = RetrievalSettings{
                                                        .groundTruth = m_folder.write(
                                                            "side/truth.mat", "lists")}}}};
        saveSession({.runs = {std::make_shared<RunResult>(run)}}, m_folder / "side/s.shiftlab");
        std::filesystem::rename(m_folder / "side", m_folder / "moved");
        Session session = loadSession(m_folder / "moved/s.shiftlab");
        QCOMPARE(truthOf(session), m_folder / "moved/truth.mat");

        RunContext context;
        QVERIFY(packData(session, {}, context).empty());
        saveSession(session, m_folder / "packed.shiftlab");
        remove_all(m_folder / "moved");
        QCOMPARE(readFile(truthOf(loadSession(m_folder / "packed.shiftlab"))), "lists");
    }

    void aStudysWeightsAreFoundBesideIt()
    {
        const Path weights = m_folder.write("study/own.safetensors", "");
        const std::string text = "datasets = ['a.csv']\n"
                                 "[methods.deep-coral]\nbackbone = 'own.safetensors'\n"
                                 "[methods.deep-logcoral]\nbackbone = 'resnet18'\n";
        const Study study = readStudy(m_folder.write("study/s.toml", text));
        QCOMPARE(study.plan.methods.at(0).parameters.at("backbone"), weights.string());
        QCOMPARE(study.plan.methods.at(1).parameters.at("backbone"), "resnet18");
    }

    void aPackedFileCannotLeaveItsFolder()
    {
        for (const char *name : {"../x", "/tmp/x", "..", "a/b"}) {
            const Session session{
                .sideFiles = {{"splits", std::make_shared<PackedFiles>(PackedFiles{{name, "x"}})}}};
            VERIFY_CONTAINS(refusalOf([&] { decodeSession(encodeSession({session})); }),
                            "outside its folder");
        }
    }

    void aSearchPrefersTheLongestEnding()
    {
        m_folder.write("found/amazon/images/1.png", "");
        m_folder.write("found/dslr/images/1.png", "");
        const PathChange search = searchNear(m_folder / "found/amazon/images");
        QCOMPARE(search(m_folder / "lost/dslr/images"), m_folder / "found/dslr/images");
        QCOMPARE(search(m_folder / "lost/none.mat"), m_folder / "lost/none.mat");
        QCOMPARE(searchNear(m_folder / "found/a/b/c/")(m_folder / "lost/dslr/images"),
                 m_folder / "found/dslr/images");
    }

    void aMergedRunStillNamesTheRunThatEmbeddedIt()
    {
        const auto searchEmbeddedBy = [](const char *method) {
            const RunSpec adaptation{{method}, {"s", "t"}};
            const RunSpec search{{"cosine"},
                                 RetrievalTask{"s", "t"},
                                 {.settings = RetrievalSettings{.adaptationRun = 1}}};
            return Session{.runs = {pendingRun(1, adaptation), pendingRun(2, search)}};
        };
        Session session = searchEmbeddedBy("coral");
        mergeInto(session, searchEmbeddedBy("ils"));
        mergeInto(session, searchEmbeddedBy("ils"));
        QCOMPARE(session.runs.size(), 4U);
        QCOMPARE(session.requireRun(3)->spec.method.id, "ils");
        QCOMPARE(session.requireRun(4)->spec.conditions.values().at("adaptation-run"), "3");
    }

    void anAutosaveWritesEachRunOnceAndOutlivesItsFile()
    {
        qputenv("XDG_STATE_HOME", (m_folder / "state").c_str());
        Session session = smallSession();
        SessionFile file(m_folder / "base.shiftlab");
        file.save(session);
        {
            Autosave autosave(file, session.runs);
            for (int id = 1; id <= 3; ++id) {
                session.putRun(pendingRun(id, {}));
                autosave.keep(session);
                autosave.keep(session);
            }
            QVERIFY(!Recovery::find());
        }
        std::size_t written = 0;
        for (const Path &step : std::filesystem::recursive_directory_iterator(m_folder / "state"))
            written += step.extension() == sessionExtension ? loadSession(step).runs.size() : 0;
        QCOMPARE(written, 3U);
        QCOMPARE(Recovery::find()->load().session.runs.size(), 4U);

        saveSession({}, file.path());
        const Recovery::Work work = Recovery::find()->load();
        QVERIFY(work.session.runs.size() == 3 && work.file.path().empty()
                && work.problems.size() == 1);
    }

    void anAutosaveKeepsPackedDataWhoseFileIsLost()
    {
        qputenv("XDG_STATE_HOME", (m_folder / "packed-state").c_str());
        Session session = smallSession();
        session.datasets[0].packed = shared(Blobs{"s", 2, 3, 3}.make());
        Autosave({}, {}).keep(session);
        const Session recovered = Recovery::find()->load().session;
        QVERIFY(recovered.datasets.at(0).packed && recovered.runs.size() == 1);
        QCOMPARE(recovered.datasets[0].packed->size(), session.datasets[0].size);
    }

    void changedNamesAndQueryMarksAreNoticed()
    {
        const Path file = m_folder.write("marks.csv", "name,x,is_query\na,1.5,1\nb,2.5,0\n");
        RunContext context;
        const DatasetRecord record = recordOf(*importDatasets({{file}}, {}, context)[0]);
        QCOMPARE(reloadDataset(record, context)->queryRows, Indices{0});
        for (const char *rows : {"a,1.5,0\nb,2.5,1\n", "b,1.5,1\na,2.5,0\n"}) {
            m_folder.write("marks.csv", std::string("name,x,is_query\n") + rows);
            VERIFY_CONTAINS(refusalOf([&] { reloadDataset(record, context); }), "has changed");
        }
    }

    void aRunNamesItsWeightsFromAnyFolder()
    {
        const auto backboneOf = [](const char *given) {
            return resolvedMethods({{"deep-coral", {{"backbone", given}}}})[0]
                .parameters["backbone"];
        };
        QCOMPARE(backboneOf("own.safetensors"), absolute(Path("own.safetensors")).string());
        QCOMPARE(backboneOf("resnet18"), "resnet18");
    }

    void theDecoderSurvivesDamageBehindTheChecksum()
    {
        const std::string payload = encodeSession({smallSession()});
        int refused = 0;
        for (std::size_t at = 0; at < payload.size(); ++at) {
            std::string changed = payload;
            changed[at] ^= 0x70;
            try {
                decodeSession(changed);
            } catch (const std::exception &error) {
                QVERIFY(dynamic_cast<const std::bad_alloc *>(&error) == nullptr);
                ++refused;
            }
        }
        QCOMPARE_GT(refused, 500);
    }

    void datasetsAreFollowedAndChangesNoticed()
    {
        const Path file = m_folder.write("old/data/a.csv", "");
        writeCsv(Blobs().make(), file);
        RunContext context;
        const auto twice = importDatasets({{file}, {file}}, {}, context);
        QCOMPARE(twice[1]->name, "data/a");
        saveSession({.datasets = {recordOf(*twice[0])}}, m_folder / "old/s.shiftlab");

        copy_file(m_folder / "old/s.shiftlab", m_folder / "alone.shiftlab");
        QCOMPARE(loadSession(m_folder / "alone.shiftlab").datasets[0].origin.path, file);

        std::filesystem::rename(m_folder / "old", m_folder / "new");
        const DatasetRecord record = loadSession(m_folder / "new/s.shiftlab").datasets[0];
        QCOMPARE(reloadDataset(record, context)->size(), 90);
        writeCsv(Blobs{.seed = 5}.make(), record.origin.path);
        VERIFY_CONTAINS(refusalOf([&] { reloadDataset(record, context); }), "has changed");
    }
};

SHIFTLAB_TEST(SessionTest)
#include "SessionTest.moc"
