#pragma once

#include "app/gui/RecentFiles.h"
#include "app/gui/SessionSaver.h"

namespace shiftlab {

/// The File menu, and recovery. Files are read and written in the background, and the open session
/// changes only once that has worked.
class SessionActions : public QObject
{
    Q_OBJECT

public:
    SessionActions(Workbench &workbench, QMenu &menu);

    /// Asks about unsaved work and runs under way, and calls `proceed` once nothing would be lost
    /// against the user's will.
    void leaveSession(const std::function<void()> &proceed);

    void open(const Path &file);

    /// Starts to keep unsaved work, and offers what a killed window has left.
    void startAutosave();

    SessionSaver &saver() { return m_saver; }
    RecentFiles &recentFiles() { return m_recent; }
    Job &opening() { return m_opening; }

private:
    void askToSaveWithData();
    void offerRecovery();
    void recover(const std::shared_ptr<Recovery> &recovery);

    Workbench &m_workbench;
    SessionSaver m_saver;
    RecentFiles m_recent;
    Job m_opening;
    Job m_searching;
    int m_expendableRevision = 0;
};

} // namespace shiftlab
