#include "core/kinds/adaptation/Adaptation.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/run/Execute.h"
#include "core/run/Plan.h"
#include "tests/support/Blobs.h"
#include "tests/support/Testing.h"
#include "widgets/jobs/RunQueue.h"

#include <QScopeGuard>
#include <QThreadPool>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Runs that share a workspace, while the queue is pulled about. The preset `tsan` runs it too.
class QueueTest : public QObject
{
    Q_OBJECT

    /// Stands for a call that cannot be interrupted.
    struct StuckPictures final : ImageSet
    {
        mutable std::atomic_flag asked;
        mutable std::atomic_flag released;

        Index size() const override { return Blobs().make().size(); }
        Picture picture(Index /*row*/, int /*shorterSide*/) const override
        {
            asked.test_and_set();
            released.wait(false);
            throw Cancelled();
        }
    };

    static constexpr int patience = 300'000;

    static std::shared_ptr<const Workspace> freshWorkspace()
    {
        return std::make_shared<Workspace>(blobDomains());
    }

    std::vector<RunSpec> m_specs;

private Q_SLOTS:
    void initTestCase()
    {
        Plan plan{.tasks = allTasks({"source", "target"}),
                  .conditions = {Preprocessing::Standardize}};
        for (const Method &method : adaptationMethods()) {
            plan.methods.push_back({method.id});
            if (method.id.starts_with("deep-"))
                plan.methods.back().parameters["steps"] = "20";
        }
        m_specs = plannedRuns(plan, *freshWorkspace());
    }

    void cleanup() { QThreadPool::globalInstance()->waitForDone(); }

    void runsSideBySideEqualRunsInTurn()
    {
        RunQueue queue;
        std::map<int, SharedRun> finished;
        connect(&queue, &RunQueue::finished,
                [&](const SharedRun &run) { finished[run->id] = run; });
        queue.submit(m_specs, freshWorkspace(), 1);
        QTRY_VERIFY_WITH_TIMEOUT(!queue.isBusy(), patience);

        const auto batch = executeAll(m_specs, *freshWorkspace(), {.threads = 2});
        for (const SharedRun &run : executeAll(m_specs, *freshWorkspace(), {.threads = 1})) {
            QVERIFY2(run->status == RunStatus::Done, run->message.c_str());
            QCOMPARE(finished.at(run->id)->classified()->predictions.labels,
                     run->classified()->predictions.labels);
            QCOMPARE(batch.at(run->id - 1)->classified()->predictions.labels,
                     run->classified()->predictions.labels);
        }
    }

    void everyRunEndsOnceWhateverIsCancelled()
    {
        Random random(1);
        for (int round = 0; round < 5; ++round) {
            RunQueue queue;
            std::map<int, int> endings;
            std::vector<SharedRun> cancelled;
            connect(&queue, &RunQueue::finished, [&](const SharedRun &run) {
                ++endings[run->id];
                if (run->status == RunStatus::Cancelled)
                    cancelled.push_back(run);
            });
            const auto workspace = freshWorkspace();
            queue.submit(m_specs, workspace, 1);
            for (; queue.isBusy(); QTest::qWait(int(random.below(8))))
                queue.cancel(
                    queue.runs()[random.below(std::min<Index>(std::ssize(queue.runs()), 2))].id);
            QCOMPARE(endings.size(), m_specs.size());
            QVERIFY(
                std::ranges::all_of(endings, [](const auto &entry) { return entry.second == 1; }));

            queue.resume(std::exchange(cancelled, {}), workspace);
            QTRY_VERIFY_WITH_TIMEOUT(!queue.isBusy(), patience);
            QVERIFY(cancelled.empty());
        }
    }

    void aStuckRunIsCancelledWithoutIt()
    {
        const auto pictures = std::make_shared<StuckPictures>();
        const auto release = qScopeGuard([&] {
            pictures->released.test_and_set();
            pictures->released.notify_all();
        });
        std::vector<SharedDataset> domains = blobDomains();
        for (SharedDataset &domain : domains) {
            Dataset withPictures = *domain;
            withPictures.images = pictures;
            domain = shared(std::move(withPictures));
        }
        const auto workspace = std::make_shared<Workspace>(domains);
        RunQueue queue;
        SharedRun result;
        connect(&queue, &RunQueue::finished, [&](const SharedRun &run) { result = run; });
        const Plan plan{{{"source", "target"}}, {{"deep-coral", {{"backbone", "small"}}}}};
        queue.submit(plannedRuns(plan, *workspace), workspace, 1);
        QTRY_VERIFY_WITH_TIMEOUT(pictures->asked.test() || result, patience);
        QVERIFY(!result);
        queue.cancelAll();
        QTRY_VERIFY(result && result->status == RunStatus::Cancelled && !queue.isBusy());
    }

    void discardedRunsAreNeverHeardOf()
    {
        Random random(2);
        for (int round = 0; round < 30; ++round) {
            RunQueue queue;
            queue.submit(m_specs, freshWorkspace(), 1);
            QTest::qWait(int(random.below(20)));
            queue.discard([](const QueuedRun &run) { return run.spec.task.source() == "source"; });
            int strays = 0;
            connect(&queue, &RunQueue::finished, &queue, [&](const SharedRun &run) {
                strays += run->spec.task.source() == "source" ? 1 : 0;
            });
            QTest::qWait(int(random.below(20)));
            QCOMPARE(strays, 0);
        } // The queue goes while its runs are under way.
    }
};

SHIFTLAB_TEST(QueueTest)
#include "QueueTest.moc"
