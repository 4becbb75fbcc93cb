#pragma once

#include "core/base/RunContext.h"

#include <QObject>

namespace shiftlab {

class Mailbox;

/// What background work gets: a RunContext, and a way to hand values to the GUI thread.
class JobContext : public RunContext
{
public:
    explicit JobContext(std::shared_ptr<Mailbox> mailbox);

    /// Runs `action` on the GUI thread, unless the job is abandoned first.
    void post(std::function<void()> action) const;

private:
    std::shared_ptr<Mailbox> m_mailbox;
};

/// One piece of work at a time on a worker thread. Nothing here waits for that thread: work that
/// is abandoned is asked to stop, and whatever it still delivers is dropped.
class Job : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~Job() override;

    /// Abandons the current work and runs `work(JobContext &)`, which must own all that it uses.
    /// `done` then gets its result on the GUI thread; an exception raises failed() instead.
    /// `threads` is its thread budget, where 0 means every core.
    template <typename Work, typename Done>
    void start(Work work, Done done, int threads = 0)
    {
        launch(
            [work = std::move(work), done = std::move(done)](JobContext &context) mutable {
                auto result = std::make_shared<decltype(work(context))>(work(context));
                return std::function<void()>([done, result] { done(std::move(*result)); });
            },
            threads);
    }

    /// Asks the work to stop; what it returns still arrives.
    void requestStop();
    void abandon();
    bool isRunning() const { return m_mailbox != nullptr; }

Q_SIGNALS:
    void progressed(const shiftlab::Progress &progress);
    void failed(const QString &message);
    void runningChanged(bool running);

private:
    /// `work` returns what to do on the GUI thread.
    void launch(std::function<std::function<void()>(JobContext &)> work, int threads);
    bool detach();

    std::shared_ptr<Mailbox> m_mailbox;
};

} // namespace shiftlab
