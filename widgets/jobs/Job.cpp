#include "widgets/jobs/Job.h"

#include "core/base/Error.h"
#include "core/base/Threads.h"
#include "widgets/style/PlainText.h"

#include <QThreadPool>

#include <mutex>

namespace shiftlab {

/// Carries actions from a worker to a Job that may be gone. However many arrive, one event at a
/// time waits in the GUI thread's queue.
class Mailbox : public std::enable_shared_from_this<Mailbox>
{
public:
    explicit Mailbox(Job *job) : m_job(job) {}

    std::stop_source &stopSource() { return m_stop; }

    void close()
    {
        const std::scoped_lock lock(m_mutex);
        m_job = nullptr;
    }

    void post(std::function<void(Job &)> action)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_job)
            return;
        m_actions.push_back(std::move(action));
        if (m_actions.size() == 1)
            QMetaObject::invokeMethod(
                m_job, [self = shared_from_this()] { self->deliver(); }, Qt::QueuedConnection);
    }

private:
    void deliver()
    {
        std::unique_lock lock(m_mutex);
        const auto actions = std::exchange(m_actions, {});
        lock.unlock();
        for (const auto &action : actions) {
            if (m_job) // Only this thread writes it.
                action(*m_job);
        }
    }

    std::mutex m_mutex;
    Job *m_job;
    std::vector<std::function<void(Job &)>> m_actions;
    std::stop_source m_stop;
};

JobContext::JobContext(std::shared_ptr<Mailbox> mailbox)
    : RunContext(mailbox->stopSource().get_token(),
                 [mailbox](const Progress &progress) {
                     mailbox->post([progress](Job &job) { Q_EMIT job.progressed(progress); });
                 }),
      m_mailbox(std::move(mailbox))
{
}

void JobContext::post(std::function<void()> action) const
{
    m_mailbox->post([action = std::move(action)](Job &) { action(); });
}

Job::~Job()
{
    detach();
}

void Job::requestStop()
{
    if (m_mailbox)
        m_mailbox->stopSource().request_stop();
}

void Job::abandon()
{
    if (detach())
        Q_EMIT runningChanged(false);
}

bool Job::detach()
{
    requestStop();
    const std::shared_ptr<Mailbox> mailbox = std::exchange(m_mailbox, nullptr);
    if (mailbox)
        mailbox->close();
    return mailbox != nullptr;
}

void Job::launch(std::function<std::function<void()>(JobContext &)> work, int threads)
{
    const bool wasRunning = detach();
    m_mailbox = std::make_shared<Mailbox>(this);

    // Callers limit how much runs at once; a save must not wait behind training.
    constexpr int practicallyUnlimited = 1024;
    QThreadPool::globalInstance()->setMaxThreadCount(practicallyUnlimited);
    QThreadPool::globalInstance()->start([work = std::move(work), mailbox = m_mailbox, threads] {
        const ThreadBudget budget(threads > 0 ? threads : coreCount());
        JobContext context(mailbox);
        std::function<void()> deliver;
        QString failure;
        try {
            deliver = work(context);
        } catch (const Cancelled &) { // NOLINT(bugprone-empty-catch): nothing is left to deliver
        } catch (const std::exception &error) {
            failure = qs(messageOf(error));
        }
        mailbox->post([deliver, failure](Job &job) {
            job.detach();
            Q_EMIT job.runningChanged(false);
            if (deliver)
                deliver();
            else if (!failure.isEmpty())
                Q_EMIT job.failed(failure);
        });
    });
    if (!wasRunning)
        Q_EMIT runningChanged(true);
}

} // namespace shiftlab
