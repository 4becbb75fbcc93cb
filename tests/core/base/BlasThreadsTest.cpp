#include "core/base/Random.h"
#include "core/base/Threads.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

#include <cblas.h>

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

    /// Multiplies until every worker has made 80 products. Small whole numbers make each exact, in
    /// whichever order it is summed. Wrong products are rare, so it also counts their cause: a
    /// parallel product during which another thread changed OpenBLAS's count.
    static int unsafeProducts(int threads, std::latch &enough)
    {
        const ThreadBudget serial(1);
        const Matrix a = (3 * Random(threads).normal(400, 400)).array().round();
        const Matrix expected = a * a;
        const ThreadBudget budget(threads);
        int unsafe = 0;
        for (int made = 1; !enough.try_wait(); ++made) {
            const bool isRight = Matrix(a * a) == expected;
            const int own = ThreadBudget::blasThreads();
            unsafe += isRight && (own == 1 || own == openblas_get_num_threads()) ? 0 : 1;
            if (made == 80)
                enough.count_down();
        }
        return unsafe;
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
        std::latch enough(3);
        std::vector<std::future<int>> workers;
        for (const int threads : {4, 2, 1})
            workers.push_back(
                std::async(std::launch::async, unsafeProducts, threads, std::ref(enough)));
        for (std::future<int> &worker : workers)
            QCOMPARE(worker.get(), 0);
    }
};

SHIFTLAB_TEST(BlasThreadsTest)
#include "BlasThreadsTest.moc"
