#pragma once

#include "widgets/jobs/Job.h"

#include <deque>

namespace shiftlab {

/// Background work that takes turns on one Job.
class JobQueue : public QObject
{
    Q_OBJECT

public:
    JobQueue();

    /// `step` starts the job when its turn comes, so it sees what the earlier ones did.
    void enqueue(std::function<void(Job &)> step);
    void clear();

    Job &job() { return m_job; }
    bool isBusy() const { return m_job.isRunning() || !m_waiting.empty(); }

Q_SIGNALS:
    void idle();

private:
    void startNext();

    Job m_job;
    std::deque<std::function<void(Job &)>> m_waiting;
};

} // namespace shiftlab
