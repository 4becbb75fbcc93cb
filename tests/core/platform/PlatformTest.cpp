#include "core/base/MappedFile.h"
#include "core/base/Memory.h"
#include "core/data/Loading.h"
#include "core/platform/Limits.h"
#include "core/platform/Module.h"
#include "tests/support/Testing.h"

#include <fstream>

#include <sys/resource.h>

using namespace shiftlab;
using namespace shiftlab::testing;

class PlatformTest : public QObject
{
    Q_OBJECT

    /// The limits on a system that has just these files.
    static Limits limitsWith(const std::map<std::string, std::string> &files)
    {
        const ScratchFolder root;
        for (const auto &[name, text] : files) {
            create_directories((root / name).parent_path());
            root.write(name, text);
        }
        return controlGroupLimits(root / "");
    }

    /// Whether the kernel was asked for huge pages at this address.
    static bool wantsHugePages(const void *address)
    {
        std::ifstream regions("/proc/self/smaps");
        bool isInside = false;
        for (std::string line; std::getline(regions, line);) {
            std::uintptr_t start = 0;
            std::uintptr_t end = 0;
            char dash = 0;
            if (std::istringstream(line) >> std::hex >> start >> dash >> end && dash == '-')
                isInside = start <= std::uintptr_t(address) && std::uintptr_t(address) < end;
            else if (isInside && line.starts_with("VmFlags:"))
                return line.contains(" hg");
        }
        return false;
    }

    const ScratchFolder m_folder;

private Q_SLOTS:
    void theTightestOfNestedGroupsCounts()
    {
        const Limits limits = limitsWith(
            {{"proc/self/cgroup", "0::/slurm/job_7/step_0\n"},
             {"proc/self/mountinfo", "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                                     "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 none rw\n"},
             {"sys/fs/cgroup/slurm/memory.max", "9000\n"},
             {"sys/fs/cgroup/slurm/cpu.max", "max 100000\n"},
             {"sys/fs/cgroup/slurm/job_7/memory.max", "4000\n"},
             {"sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"},
             {"sys/fs/cgroup/slurm/job_7/step_0/cpu.max", "150000 100000\n"},
             {"sys/fs/cgroup/slurm/job_8/memory.max", "10\n"}});
        QCOMPARE(limits.memoryBytes, 4000);
        QCOMPARE(limits.cores, 1.5);
    }

    void aContainerSeesOnlyItsPartOfAVersionOneTree()
    {
        const Limits limits = limitsWith(
            {{"proc/self/cgroup", "5:cpuset:/\n4:memory:/docker/a/job\n3:cpu,cpuacct:/docker/a\n"},
             {"proc/self/mountinfo",
              "31 30 0:27 /docker/a /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
              "32 30 0:27 /docker/b /other ro - cgroup cgroup rw,memory\n"
              "33 30 0:28 /docker/a /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu,cpuacct\n"},
             {"other/memory.limit_in_bytes", "10\n"},
             {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"},
             {"sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000\n"},
             {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n"},
             {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}});
        QCOMPARE(limits.memoryBytes, 5000);
        QCOMPARE(limits.cores, 3);
    }

    void missingOrUnsetLimitsAreInfinite()
    {
        QVERIFY(std::isinf(limitsWith({}).memoryBytes));
        const Limits limits =
            limitsWith({{"proc/self/cgroup", "nonsense:\n1:cpu:/\n2:cpu:/\n"},
                        {"proc/self/mountinfo", "\n33 30 0:28 / /cpu rw - cgroup cgroup rw,cpu\n"},
                        {"cpu/cpu.cfs_quota_us", "-1\n"},
                        {"cpu/cpu.cfs_period_us", "100000\n"}});
        QVERIFY(std::isinf(limits.cores) && std::isinf(limits.memoryBytes));
    }

    void memoryChecksHonourTheAddressSpaceLimit()
    {
        const double bytes = memoryLimit() / 2;
        requireMemory(bytes, "a table");
        rlimit earlier{};
        getrlimit(RLIMIT_AS, &earlier);
        const rlimit lowered{rlim_t(bytes), earlier.rlim_max};
        setrlimit(RLIMIT_AS, &lowered);
        const std::string refusal = refusalOf([&] { requireMemory(bytes, "a table"); });
        setrlimit(RLIMIT_AS, &earlier);
        VERIFY_CONTAINS(refusal, "a table needs");
    }

    void largeBlocksGetHugePagesUnasked()
    {
        if (!exists(Path("/sys/kernel/mm/transparent_hugepage")))
            QSKIP("this kernel has no transparent huge pages");
        const Matrix matrix(10'000, 1000);
        QVERIFY(wantsHugePages(&matrix(5000, 0)));
        std::vector<char> bytes;
        bytes.reserve(80'000'000);
        QVERIFY(wantsHugePages(bytes.data() + 40'000'000));
    }

    void aMissingModuleOrFunctionIsNamed()
    {
        QVERIFY(moduleSymbol("onnx", "shiftlabMakeOnnxRuntime"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, moduleSymbol("onnx", "absent"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, moduleSymbol("absent", "absent"));
    }

    void aFileThatIsTruncatedWhileReadGetsAMessage()
    {
        // Losing whole pages raises SIGBUS. Losing the end of the last page raises nothing.
        constexpr std::size_t size = 100'000;
        for (const std::size_t left : {std::size_t(10), size - 1}) {
            const Path file = m_folder.write("weights", std::string(size, 'x'));
            const auto countWhileTruncated = [&](std::string_view bytes) {
                resize_file(file, left);
                return std::ranges::count(bytes, 'x');
            };
            VERIFY_CONTAINS(refusalOf([&] { MappedFile(file).read(countWhileTruncated); }),
                            "weights: it was cut short");
        }
    }

    void aFileThatIsReplacedWhileReadStaysWhole()
    {
        const Path file = m_folder.write("session", std::string(100'000, 'x'));
        const auto countWhileReplaced = [&](std::string_view bytes) {
            writeFileAtomically(file, {"short"});
            return std::ranges::count(bytes, 'x');
        };
        QCOMPARE(MappedFile(file).read(countWhileReplaced), 100'000);
    }

    void aTableThatIsTruncatedWhileReadGetsAMessage()
    {
        std::string table = "x,y,label\n";
        for (int row = 0; row < 400'000; ++row)
            table += fmt::format("{}.5,{},c{}\n", row, row % 7, row % 3);
        const Path file = m_folder.write("table.csv", table);
        int reports = 0;
        RunContext context({}, [&](const Progress &) {
            if (++reports == 2) // The first comes before the file is opened.
                resize_file(file, 100);
        });
        VERIFY_CONTAINS(refusalOf([&] { loadDataset({file}, context); }),
                        "table.csv: it was cut short");
    }
};

SHIFTLAB_TEST(PlatformTest)
#include "PlatformTest.moc"
