#include "core/base/Download.h"

#include "tests/support/CommandLine.h"
#include "tests/support/DataFiles.h"
#include "tests/support/LoopbackServer.h"

#include <QProcess>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Downloads from a server on this computer that misbehaves as real ones do.
class DownloadTest : public QObject
{
    Q_OBJECT

    using Reply = LoopbackServer::Reply;

    static constexpr const char *weightsPath =
        "/timm/resnet18.a1_in1k/resolve/491b427b45c94c7fb0e78b5474cc919aff584bbf/model.safetensors";

    std::string fetched(std::deque<Reply> replies)
    {
        RunContext context(
            {}, [this](const Progress &progress) { m_activities += progress.activity + '\n'; });
        download(m_server->serveInTurn("/file", std::move(replies)), *m_folder / "out/file",
                 context);
        return readFile(*m_folder / "out/file");
    }

    Strings extraction() const
    {
        return {"extract", *m_folder / "pictures", "--out", *m_folder / "f.npz"};
    }

    std::optional<ScratchFolder> m_folder;
    std::optional<LoopbackServer> m_server;
    std::string m_activities;

private Q_SLOTS:
    void init()
    {
        m_folder.emplace();
        m_server.emplace();
        create_directories(*m_folder / "pictures/a");
        m_folder->write("pictures/a/1.ppm", plainImage(1, 2, 3));
        qputenv("SHIFTLAB_CACHE", (*m_folder / "cache").c_str());
        qputenv("HF_HUB_CACHE", (*m_folder / "hub").c_str());
        qputenv("HF_ENDPOINT", m_server->serve("/", {}));
        qunsetenv("HF_HUB_OFFLINE");
        qunsetenv("HF_TOKEN");
    }

    void aBusyServerIsAskedAgainWhenItSays()
    {
        const Stopwatch stopwatch;
        QCOMPARE(fetched({{"wait", 429, "Retry-After: 2\r\n"}, {"oops", 503}, {"whole"}}), "whole");
        QCOMPARE_GE(stopwatch.seconds(), 2);
        QCOMPARE(m_server->requestCount(), 3);
        VERIFY_CONTAINS(m_activities, "trying again in 2 s");
    }

    void itGivesUp()
    {
        VERIFY_CONTAINS(refusalOf([&] { fetched({{"", 429, "Retry-After: 7200\r\n"}}); }),
                        "try again in 2 h");
        VERIFY_CONTAINS(refusalOf([&] { fetched({{"", 403}}); }), "403");
        QCOMPARE(m_server->requestCount(), 2);
        VERIFY_CONTAINS(refusalOf([&] { fetched({{"", 502, "Retry-After: 1\r\n"}}); }), "502");
        QCOMPARE(m_server->requestCount(), 7);
        QVERIFY(is_empty(*m_folder / "out"));
    }

    void aBrokenTransferIsResumed()
    {
        QCOMPARE(fetched({{"0123", 200, "ETag: \"v1\"\r\n", 6},
                          {"456", 206, "Content-Range: bytes 4-9/10\r\n", 3},
                          {"789", 206, "Content-Range: bytes 7-9/10\r\n"}}),
                 "0123456789");
        VERIFY_CONTAINS(m_server->requests()[1], "Range: bytes=4-");
        VERIFY_CONTAINS(m_server->requests()[2], "Range: bytes=7-");
        VERIFY_CONTAINS(m_server->requests()[2], "If-Range: \"v1\"");
    }

    void aServerThatCannotResumeIsAskedForAll()
    {
        QCOMPARE(fetched({{.body = "older and longer", .missingBytes = 6}, {"newer"}}), "newer");
        QVERIFY(!m_server->requests().back().contains("Range"));
    }

    void progressHasBothSizes()
    {
        std::stop_source stop;
        RunContext context(stop.get_token(), [&](const Progress &progress) {
            m_activities = progress.activity;
            if (progress.fraction == 0.25)
                stop.request_stop();
        });
        const std::string url = m_server->serve(
            "/slow", {.body = std::string(2000, 'x'), .missingBytes = 6000, .stalls = true});
        QVERIFY_THROWS_EXCEPTION(Cancelled, download(url, *m_folder / "slow", context));
        QCOMPARE(m_activities,
                 fmt::format("downloading slow ({} of {})", formatBytes(2000), formatBytes(8000)));
    }

    void theTokenGoesToTheHubAlone()
    {
        LoopbackServer storage;
        m_server->serve(
            weightsPath,
            {"", 302, "Location: " + storage.serve("/blob", {"not the weights"}) + "\r\n"});
        qputenv("HF_TOKEN", "made-up\n");
        const std::string errors = runCli(extraction()).errors;
        VERIFY_CONTAINS(errors, "wrong checksum");
        QVERIFY(!errors.contains("made-up"));
        VERIFY_CONTAINS(m_server->requests().at(0), "Authorization: Bearer made-up\r\n");
        QVERIFY(!storage.requests().at(0).contains("made-up"));
    }

    void offlineAsksNobody()
    {
        qputenv("HF_HUB_OFFLINE", "1");
        VERIFY_CONTAINS(runCli(extraction()).errors, "HF_HUB_OFFLINE is set");
        QCOMPARE(m_server->requestCount(), 0);
    }

    void aKilledProgramLeavesNoPart()
    {
        m_server->serve(weightsPath, {.body = "start", .missingBytes = 100, .stalls = true});
        QProcess process;
        process.start(SHIFTLAB_CLI, {"extract", QString::fromStdString(extraction()[1]), "--out",
                                     QString::fromStdString(extraction()[3])});
        QTRY_COMPARE(m_server->requestCount(), 1);
        process.kill();
        QVERIFY(process.waitForFinished());
        QVERIFY(is_empty(*m_folder / "cache/weights"));
    }

    void slurmFetchesTheWeightsFirst()
    {
        const std::string example = R"(datasets = ["example:printed", "example:sketched"])";
        const auto errorsOf = [&](const std::string &study) {
            return runCli({"slurm", m_folder->write("s.toml", study), "--shards", "2", "--save",
                           *m_folder / "s.shiftlab"})
                .errors;
        };
        QCOMPARE(errorsOf(example + "\nmethods.deep-coral = {}"), "");
        VERIFY_CONTAINS(errorsOf(example + "\nmethods.deep-coral = {backbone = 'resnet18'}"),
                        weightsPath);
        VERIFY_CONTAINS(errorsOf("datasets = ['pictures', 'example:sketched']\nmethods.coral = {}"),
                        weightsPath);
    }
};

SHIFTLAB_TEST(DownloadTest)
#include "DownloadTest.moc"
