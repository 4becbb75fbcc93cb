#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

/// The File menu: new, open, save and recent sessions. Files are read and written in the
/// background, and the open session changes only once that has worked.
class SessionActions : public QObject
{
    Q_OBJECT

public:
    SessionActions(Workbench &workbench, QMenu &menu);

    /// Asks about unsaved work and runs under way, and calls `proceed` once nothing would be lost
    /// against the user's will.
    void leaveSession(const std::function<void()> &proceed);

    void open(const Path &file);
    void saveTo(const Path &file, const std::function<void()> &afterwards = {});
    bool isBusy() const { return m_opening.isRunning() || m_saving.isRunning(); }
    bool isSaving() const { return m_saving.isRunning(); }
    QStringList recentFiles() const;

Q_SIGNALS:
    void recentFilesChanged();

private:
    void askToOpen();
    void save(bool askWhere, const std::function<void()> &afterwards = {});
    void whenNotSaving(const std::function<void()> &action);
    void remember(const Path &file);
    void fillRecentMenu(QMenu &menu);

    Workbench &m_workbench;
    Job m_opening;
    Job m_saving;
};

} // namespace shiftlab
