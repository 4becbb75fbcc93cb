#include "core/base/Random.h"
#include "core/base/Threads.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

#include <future>
#include <latch>
#include <thread>

using namespace shiftlab;
using namespace shiftlab::testing;

class BlasThreadsTest : public QObject
{
    Q_OBJECT

    /// The BLAS threads that another thread gets for this budget.
    static int blasThreadsBeside(int threads)
    {
        const auto ask = [threads] {
            const ThreadBudget budget(threads);
            return ThreadBudget::blasThreads();
        };
        return std::async(std::launch::async, ask).get();
    }

    /// Small whole numbers make every product exact, in whichever order it is summed.
    static int wrongProducts(int threads, std::latch &start)
    {
        const Matrix a = (3 * Random(threads).normal(160, 160)).array().round();
        const Matrix expected = a.lazyProduct(a);
        const ThreadBudget budget(threads);
        start.arrive_and_wait();
        int wrong = 0;
        for (int product = 0; product < 1500; ++product)
            wrong += Matrix(a * a) == expected ? 0 : 1;
        return wrong;
    }

private Q_SLOTS:
    void threadsThatRunBlasInParallelShareOneCount()
    {
        const ThreadBudget first(4);
        QCOMPARE(ThreadBudget::blasThreads(), 4);
        QCOMPARE(blasThreadsBeside(4), 4);
        QCOMPARE(blasThreadsBeside(8), 4);
        QCOMPARE(blasThreadsBeside(2), 1);

        const ThreadBudget serial(1);
        QCOMPARE(blasThreadsBeside(8), 8);
    }

    void loopsGetTheWholeBudgetAndBlasGetsItLater()
    {
        const ThreadBudget serial(1);
        std::latch claimed(1);
        std::latch finish(1);
        std::jthread other([&] {
            const ThreadBudget budget(8);
            claimed.count_down();
            finish.wait();
        });
        claimed.wait();
        const ThreadBudget budget(3);
        const int blasThreadsMeanwhile = ThreadBudget::blasThreads();
        std::latch together(3); // Only three threads at once get past it.
        parallelFor(3, [&](Index) { together.arrive_and_wait(); });
        finish.count_down();
        other.join();

        QCOMPARE(blasThreadsMeanwhile, 1);
        ThreadBudget::refresh();
        QCOMPARE(ThreadBudget::blasThreads(), 3);
    }

    void bothHalvesGetHalfTheBudget()
    {
        const ThreadBudget budget(8);
        std::array<int, 2> threads{};
        bothInParallel([&](std::size_t side) { threads[side] = ThreadBudget::blasThreads(); });
        QCOMPARE(threads, (std::array{4, 4}));
        QCOMPARE(ThreadBudget::blasThreads(), 8);
    }

    void productsAreRightUnderDifferentBudgetsOnEightCores()
    {
        // OpenBLAS takes this variable for the number of cores when it is loaded.
        if (qgetenv("OMP_NUM_THREADS") != "8") {
            qputenv("OMP_NUM_THREADS", "8");
            const CommandResult again =
                runProgram(QCoreApplication::applicationFilePath().toStdString(),
                           {"BlasThreadsTest", QTest::currentTestFunction()});
            QVERIFY2(again.status == 0, again.output.c_str());
            return;
        }
        const ThreadBudget serial(1);
        std::latch start(3);
        std::vector<std::future<int>> workers;
        for (const int threads : {8, 4, 2})
            workers.push_back(
                std::async(std::launch::async, wrongProducts, threads, std::ref(start)));
        for (std::future<int> &worker : workers)
            QCOMPARE(worker.get(), 0);
    }
};

SHIFTLAB_TEST(BlasThreadsTest)
#include "BlasThreadsTest.moc"
