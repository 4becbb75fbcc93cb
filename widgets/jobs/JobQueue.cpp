#include "widgets/jobs/JobQueue.h"

namespace shiftlab {

JobQueue::JobQueue()
{
    connect(&m_job, &Job::runningChanged, this, &JobQueue::startNext, Qt::QueuedConnection);
}

void JobQueue::enqueue(std::function<void(Job &)> step)
{
    m_waiting.push_back(std::move(step));
    startNext();
}

void JobQueue::clear()
{
    m_waiting.clear();
    m_job.abandon();
}

void JobQueue::startNext()
{
    if (m_job.isRunning())
        return;
    if (m_waiting.empty()) {
        Q_EMIT idle();
        return;
    }
    const std::function<void(Job &)> step = std::move(m_waiting.front());
    m_waiting.pop_front();
    step(m_job);
}

} // namespace shiftlab
