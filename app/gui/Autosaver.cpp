#include "app/gui/Autosaver.h"

#include <QThreadPool>

namespace shiftlab {

Autosaver::Autosaver(Workbench &workbench)
    : m_workbench(workbench),
      m_autosave(std::make_shared<Autosave>(SessionFile(), std::vector<SharedRun>()))
{
    connect(&workbench.document, &Document::statusChanged, &m_soon, &Debounce::request);
    connect(&m_job, &Job::failed, this, [this](const QString &why) {
        if (!std::exchange(m_failing, true))
            Q_EMIT m_workbench.problem(tr("Autosave has failed, so save your work: %1").arg(why));
    });
}

void Autosaver::rebase(const SessionFile &file, const std::vector<SharedRun> &saved,
                       const std::shared_ptr<Recovery> &recovery)
{
    if (!m_started)
        return;
    m_removals.emplace_back([earlier = m_autosave] { earlier->discard(); });
    if (recovery)
        m_removals.emplace_back([recovery] { recovery->discard(); });
    m_autosave = std::make_shared<Autosave>(file, saved);
    m_soon.request();
}

void Autosaver::finish()
{
    rebase({}, {});
    m_started = false;
    m_job.abandon();
    for (const std::function<void()> &removal : std::exchange(m_removals, {}))
        QThreadPool::globalInstance()->start(removal);
}

void Autosaver::write()
{
    const Document &document = m_workbench.document;
    const bool hasWork = document.hasUnsavedWork();
    if (!m_started || (!hasWork && m_removals.empty()))
        return;
    if (m_job.isRunning()) {
        m_soon.request();
        return;
    }
    const auto work = [autosave = m_autosave, removals = m_removals, hasWork,
                       session = document.session()](JobContext &context) {
        if (hasWork)
            autosave->keep(session, context.stop());
        for (const std::function<void()> &removal : removals)
            removal();
        return std::ssize(removals);
    };
    m_job.start(
        work,
        [this](Index removed) {
            m_removals.erase(m_removals.begin(), m_removals.begin() + removed);
            m_failing = false;
        },
        1);
}

} // namespace shiftlab
