#include "core/base/Zip.h"
#include "core/data/Catalogue.h"
#include "tests/support/DataFiles.h"
#include "tests/support/LoopbackServer.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class ArchiveTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void noEntryIsWrittenOutsideItsFolder()
    {
        const ScratchFolder scratch;
        // Deep enough that every climb below would end inside the scratch folder.
        const Path cache = scratch / "1/2/3/4/cache";
        qputenv("SHIFTLAB_CACHE", cache.string());
        const std::string absolute = scratch / "absolute.ppm";
        std::vector<std::pair<std::string, std::string>> entries;
        for (const std::string &name :
             Strings{"repo/day/a/1.ppm", "repo/day/../../../up.ppm",
                     "repo/day/a/../../../../up.ppm", "repo/../day/../../up.ppm", "../../up.ppm",
                     "../day/../../up.ppm", absolute, "repo/" + absolute, "repo/day/" + absolute,
                     R"(repo/day/..\..\..\up.ppm)", "repo/day../../../up.ppm"})
            entries.emplace_back(name, plainImage(1, 2, 3));
        writeZip(scratch / "a.zip", entries, "abc");

        LoopbackServer server;
        RunContext context;
        const Benchmark benchmark{.id = "toy",
                                  .url = server.serve("/a.zip", {readFile(scratch / "a.zip")}),
                                  .commit = "abc",
                                  .parts = {{.path = "day", .images = 2}}};
        remove(scratch / "a.zip");
        QCOMPARE(fetchBenchmark(benchmark, context).front().path, cache / "benchmarks/toy/day");
        for (const auto &entry : std::filesystem::recursive_directory_iterator(scratch / "")) {
            const std::string path = entry.path();
            QVERIFY2(entry.is_directory()
                         || path.starts_with((cache / "benchmarks/toy/day/").string()),
                     path.c_str());
        }
    }
};

SHIFTLAB_TEST(ArchiveTest)
#include "ArchiveTest.moc"
