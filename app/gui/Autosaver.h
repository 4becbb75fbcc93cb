#pragma once

#include "app/gui/Workbench.h"
#include "core/session/Autosave.h"
#include "widgets/jobs/Debounce.h"

namespace shiftlab {

/// Keeps the document's unsaved work in an Autosave, in the background.
class Autosaver : public QObject
{
    Q_OBJECT

public:
    explicit Autosaver(Workbench &workbench);

    /// From now on `file` holds the runs `saved`. What was kept before is removed once the rest is
    /// safe, and so is the recovery that the session came from.
    void rebase(const SessionFile &file, const std::vector<SharedRun> &saved,
                const std::shared_ptr<Recovery> &recovery = {});

    /// Nothing is written until then.
    void start() { m_started = true; }

    /// Removes all that was kept: the user has saved it or given it up.
    void finish();
    bool isBusy() const { return m_job.isRunning() || m_soon.isActive(); }

private:
    void write();

    Workbench &m_workbench;
    std::shared_ptr<Autosave> m_autosave;
    std::vector<std::function<void()>> m_removals;
    Job m_job;
    Debounce m_soon{200, [this] { write(); }};
    bool m_started = false;
    bool m_failing = false;
};

} // namespace shiftlab
