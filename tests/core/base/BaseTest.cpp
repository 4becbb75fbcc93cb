#include "core/base/Csv.h"
#include "core/base/Memo.h"
#include "core/base/Memory.h"
#include "core/base/Parameters.h"
#include "core/base/Random.h"
#include "core/base/Threads.h"
#include "tests/support/Testing.h"

#include <atomic>
#include <set>

using namespace shiftlab;
using namespace shiftlab::testing;

class BaseTest : public QObject
{
    Q_OBJECT

    struct Options
    {
        int count = 3;
        double rate = 1e-6;
        bool verbose = false;
    };

    static Schema<Options> schema()
    {
        return Schema<Options>()
            .add(&Options::count, {.key = "count", .minimum = 1, .maximum = 9})
            .add(&Options::rate, {.key = "rate", .maximum = 1})
            .add(&Options::verbose, {.key = "verbose"})
            .addPreset({"loud", "", {{"verbose", "true"}, {"count", "9"}}});
    }

private Q_SLOTS:
    void givenValuesBeatPresetsWhichBeatDefaults()
    {
        const Parameters resolved = schema().resolve({{"preset", "loud"}, {"count", " +4.0"}}, "m");
        const Options options = schema().read(resolved);
        QCOMPARE(options.count, 4);
        QCOMPARE(options.rate, 1e-6);
        QVERIFY(options.verbose);
        QCOMPARE(formatParameters(schema().changed(resolved)), "count=4, verbose=true");
    }

    void wrongParametersAreNamed()
    {
        const auto refusal = [](const char *key, const char *value) {
            return refusalOf([&] { schema().resolve({{key, value}}, "m"); });
        };
        QCOMPARE(refusal("count", "10"), "m.count must be a whole number from 1 to 9, not '10'");
        QCOMPARE(refusal("size", "1"), "m has no parameter 'size'; it has count, rate, verbose");
        for (const char *value : {"nan", "inf", "", "0,5", "1e999", "0.5x"})
            VERIFY_CONTAINS(refusal("rate", value), "m.rate must be a number");
        VERIFY_CONTAINS(refusal("count", "2.5"), "whole number");
        VERIFY_CONTAINS(refusal("preset", "quiet"), "one of loud");
    }

    void samplesAreDistinctAndSeeded()
    {
        for (const Index size : {Index(50), Index(1) << 40}) {
            const Indices sample = Random(1).sample(size, 50);
            QCOMPARE(std::set(sample.begin(), sample.end()).size(), 50U);
            QCOMPARE_LT(std::ranges::max(sample), size);
            QCOMPARE(Random(1).sample(size, 50), sample);
            QCOMPARE_NE(Random(1, 1).sample(size, 50), sample);
        }
    }

    void csvCellsStayText()
    {
        QCOMPARE(csvLine({"plain", "-1", "+", "a,b", "say \"hi\"", "=1+1"}),
                 "plain,-1,+,\"a,b\",\"say \"\"hi\"\"\",\"'=1+1\"\n");
    }

    void parallelLoopsPassOnErrorsAndStops()
    {
        const auto failAtSeven = [](Index i) {
            if (i == 7)
                throw InputError("seven");
        };
        QCOMPARE(refusalOf([&] { parallelFor(100, failAtSeven); }), "seven");
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelFor(100, failAtSeven, stop.get_token()));
    }

    void aMemoComputesOnceAndRetriesAfterAFailure()
    {
        const Memo memo;
        QVERIFY_THROWS_EXCEPTION(Cancelled, memo.get("key", []() -> int { throw Cancelled(); }));
        std::atomic<int> calls = 0;
        parallelFor(50, [&](Index) { memo.get("key", [&] { return ++calls; }); });
        QCOMPARE(calls.load(), 1);
    }

    void atomicWritesFollowLinksAndLeaveNoLitter()
    {
        const ScratchFolder folder;
        const Path file = folder.write("file", "old");
        create_symlink(file, folder / "link");
        writeFileAtomically(folder / "link", {"ne", "w"});
        QCOMPARE(readFile(file), "new");
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(folder / "")), 2);
        VERIFY_CONTAINS(refusalOf([&] { writeFileAtomically(folder / "no/file", {""}); }),
                        "No such file");
        VERIFY_CONTAINS(refusalOf([] { writeFileAtomically("/dev/full", {"text"}); }), "No space");
    }

    void hugeAllocationsAreRefusedWithTheirSize()
    {
        VERIFY_CONTAINS(refusalOf([] { requireMemory(8e14, "this"); }), "this needs 800000.0 GB");
    }
};

SHIFTLAB_TEST(BaseTest)
#include "BaseTest.moc"
