#include "core/base/Threads.h"
#include "core/session/Envelope.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"

#include <csignal>
#include <fstream>
#include <thread>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Saves that are killed or fail, and files that are damaged. SHIFTLAB_FULL_TRIALS=1 runs each
/// trial at full length.
class DurabilityTest : public QObject
{
    Q_OBJECT

    static bool isFull() { return qEnvironmentVariableIsSet("SHIFTLAB_FULL_TRIALS"); }

    /// The child's exit status is 0 if `work` returns true.
    static pid_t startChild(const std::function<bool()> &work)
    {
        const pid_t child = fork();
        if (child != 0)
            return child;
        const ThreadBudget oneCore(1); // The parent's threads are not here.
        try {
            _exit(work() ? 0 : 1);
        } catch (...) {
            _exit(2);
        }
    }

    static int statusOf(pid_t child)
    {
        int status = -1;
        waitpid(child, &status, 0);
        return status;
    }

    static void limit(int resource, rlim_t most)
    {
        const rlimit limits{most, most};
        setrlimit(resource, &limits);
    }

    /// Sanitizers reserve terabytes of addresses, and have a cap of their own.
    static void capMemory([[maybe_unused]] rlim_t moreBytes)
    {
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        limit(RLIMIT_AS, pages * sysconf(_SC_PAGESIZE) + moreBytes);
#endif
    }

    /// Every part of it tells the version.
    static Session sessionOf(int version)
    {
        Session session{.notes = std::to_string(version)};
        session.views["v"].computed["x"] =
            std::make_shared<std::string>(4'000'000 + version % 7, char(version));
        return session;
    }

    static int versionIn(const Path &file)
    {
        Session session = loadSession(file);
        const int version = std::stoi(session.notes);
        return *session.views["v"].computed["x"] == *sessionOf(version).views["v"].computed["x"]
                   ? version
                   : -1;
    }

    static Index entriesIn(const Path &folder)
    {
        return std::ranges::distance(std::filesystem::directory_iterator(folder));
    }

    Path newFile(const char *folder) const
    {
        create_directory(m_folder / folder);
        saveSession(sessionOf(0), m_folder / folder / "s.shiftlab");
        return m_folder / folder / "s.shiftlab";
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void aKillLeavesTheOldFileOrTheNew()
    {
        const Path file = newFile("kills");
        const int kills = isFull() ? 200 : 25;
        Random random(1);
        double saveSeconds = 0.01;
        int version = 0;
        int keptOld = 0;
        for (int trial = 1; trial <= kills; ++trial) {
            const Session next = sessionOf(trial);
            const pid_t child = startChild([&] {
                for (;;)
                    saveSession(next, file);
                return false;
            });
            std::this_thread::sleep_for(
                std::chrono::duration<double>(random.uniform(0, 2 * saveSeconds)));
            kill(child, SIGKILL);
            QCOMPARE(statusOf(child), SIGKILL);
            const int before = std::exchange(version, versionIn(file));
            QVERIFY(version == before || version == trial);
            keptOld += version == before ? 1 : 0;
            saveSeconds *= version == before ? 1.2 : 1 / 1.2; // The kills stay around the rename.
        }
        qInfo("%d kills: %d left the old file, %d the new", kills, keptOld, kills - keptOld);
        saveSession(sessionOf(0), file);
        QCOMPARE(entriesIn(file.parent_path()), 1);
    }

    void aFullDiskLosesNothing()
    {
        const Path file = newFile("full");
        const std::uintmax_t size = file_size(file);
        for (const std::uintmax_t room :
             {std::uintmax_t(0), std::uintmax_t(20), size / 2, size - 1}) {
            const auto save = [&] {
                std::signal(SIGXFSZ, SIG_IGN);
                limit(RLIMIT_FSIZE, room);
                return refusalOf([&] { saveSession(sessionOf(7), file); })
                    .contains("s.shiftlab: cannot write");
            };
            QCOMPARE(statusOf(startChild(save)), 0);
            QVERIFY(versionIn(file) == 0 && entriesIn(file.parent_path()) == 1);
        }
    }

    void aReadOnlyFolderLosesNothing()
    {
        using std::filesystem::perms;
        const Path file = newFile("read-only");
        permissions(m_folder / "", perms(0755));
        permissions(file, perms(0666));
        permissions(file.parent_path(), perms(0555));
        const auto save = [&] {
            constexpr uid_t nobody = 65534; // Permissions do not bind root.
            return (getuid() != 0 || setuid(nobody) == 0) && refusalOf([&] {
                                                                 saveSession(sessionOf(1), file);
                                                             }).contains("Permission denied");
        };
        const int status = statusOf(startChild(save));
        permissions(file.parent_path(), perms(0755));
        QCOMPARE(status, 0);
        QCOMPARE(versionIn(file), 0);
    }

    void ofWritersThatSawOneFileOnlyOneReplacesIt()
    {
        SessionFile file(newFile("race"));
        std::vector<pid_t> children;
        for (int version = 1; version <= 6; ++version)
            children.push_back(startChild([&] {
                file.save(sessionOf(version));
                return true;
            }));
        std::vector<int> statuses;
        std::ranges::transform(children, std::back_inserter(statuses), statusOf);
        QCOMPARE(std::ranges::count(statuses, 0), 1);
        QCOMPARE(statuses.at(versionIn(file.path()) - 1), 0);
    }

    void aCancelledSaveLeavesTheOldFile()
    {
        SessionFile file(newFile("cancelled"));
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, file.save(sessionOf(1), stop.get_token()));
        QVERIFY(versionIn(file.path()) == 0 && entriesIn(m_folder / "cancelled") == 1);
    }

    void damageAtAnyOffsetIsRefusedWithinCaps()
    {
        const std::string whole =
            readFile(Path(SHIFTLAB_SOURCE_DIR) / "tests/data/sessions/format-2.shiftlab");
        const auto tryAll = [&] {
            capMemory(64 << 20);
            int refusals = 0;
            double slowest = 0;
            const auto isRefused = [&](std::string_view bytes, std::string_view cause) {
                remove(m_folder / "bad.shiftlab"); // Overwriting would wait for the disk.
                std::ofstream(m_folder / "bad.shiftlab") << bytes;
                alarm(10);
                const Stopwatch stopwatch;
                const std::string why = refusalOf([&] { loadSession(m_folder / "bad.shiftlab"); });
                slowest = std::max(slowest, stopwatch.seconds());
                ++refusals;
                return why.contains("bad.shiftlab: ") && why.contains(cause);
            };
            for (std::size_t at = 0; at < whole.size(); at += at < 64 || isFull() ? 1 : 199) {
                const auto replaced = [&](std::size_t count, const std::string &bytes) {
                    return std::string(whole).replace(at, count, bytes);
                };
                const std::string huge = replaced(8, std::string(8, '\x7f'));
                if (!isRefused(whole.substr(0, at), at < 8 ? "not a Shiftlab session" : "cut short")
                    || !isRefused(replaced(1, {char(whole[at] ^ 1)}),
                                  at < envelopeHeaderSize ? "session" : "checksum")
                    || !isRefused(replaced(1, ""), "session")
                    || !isRefused(replaced(0, "?"), "session") || !isRefused(huge, "session"))
                    return false;
            }
            fmt::println(stderr, "{} damaged files refused, the slowest in {:.1f} ms", refusals,
                         1000 * slowest);
            return true;
        };
        QCOMPARE(statusOf(startChild(tryAll)), 0);
    }
};

SHIFTLAB_TEST(DurabilityTest)
#include "DurabilityTest.moc"
