#include "core/session/Archive.h"
#include "core/session/Envelope.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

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
        session.views["view"] = {{{"zoom", "2"}}, {{"points", share(Matrix{{1, std::nan("")}})}}};
        return session;
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void everythingComesBack()
    {
        const Session saved = smallSession();
        saveSession(saved, m_folder / "a.shiftlab");
        const Session loaded = loadSession(m_folder / "a.shiftlab");
        QVERIFY(loaded.plan == saved.plan);
        QCOMPARE(loaded.notes, "café");
        QCOMPARE(loaded.datasets[1].contentHash, saved.datasets[1].contentHash);
        QVERIFY(std::isnan((*loaded.views.at("view").arrays.at("points"))(0, 1)));
        const RunResult &before = *saved.runs[0];
        const RunResult &after = *loaded.runs[0];
        QVERIFY(after.spec == before.spec && after.scores == before.scores);
        QVERIFY(after.truth == before.truth && after.classNames == before.classNames);
        QCOMPARE(after.predictions.confidence, before.predictions.confidence);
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
            QCOMPARE(session.runs.size(), 4U);
            for (const SharedRun &run : session.runs) {
                QCOMPARE(run->model->classify(target->features).labels, run->predictions.labels);
                QCOMPARE_GT(run->accuracy().value(), 60);
            }
        }
    }

    void equalMatricesAreStoredOnce()
    {
        Session session;
        for (const char *name : {"a", "b", "c"})
            session.views[name].arrays["x"] = share(Random(1).normal(100, 100));
        QCOMPARE_LT(encodeSession({session}).size(), 81000U);
    }

    void everyCutAndEveryChangedByteIsRefused()
    {
        saveSession(smallSession(), m_folder / "whole.shiftlab");
        const std::string bytes = readFile(m_folder / "whole.shiftlab");
        const auto refusal = [&](std::string_view content) {
            return refusalOf([&] { loadSession(m_folder.write("bad.shiftlab", content)); });
        };
        for (std::size_t at = 0; at < bytes.size(); at += at < 40 ? 1 : 97) {
            std::string changed = bytes;
            changed[at] ^= 1;
            VERIFY_CONTAINS(refusal(changed), "bad.shiftlab: ");
            VERIFY_CONTAINS(refusal(bytes.substr(0, at)),
                            at < 8 ? "not a Shiftlab session" : "cut short");
        }
        std::string newer = bytes;
        newer[8] = 99;
        VERIFY_CONTAINS(refusal(newer), "format 99, from a newer Shiftlab");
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
