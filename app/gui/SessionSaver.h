#pragma once

#include "app/gui/Autosaver.h"

#include <QFileSystemWatcher>

namespace shiftlab {

inline constexpr const char *sessionFilter = "Shiftlab sessions (*.shiftlab)";

/// Ties the document to its file: saves it there in the background, keeps what is unsaved, and
/// notices when another window or program changes that file.
class SessionSaver : public QObject
{
    Q_OBJECT

public:
    explicit SessionSaver(Workbench &workbench);

    /// The document came from `file`, which holds the runs `saved`.
    void adopt(const SessionFile &file, const std::vector<SharedRun> &saved,
               const std::shared_ptr<Recovery> &recovery = {});

    void save(bool askWhere, const std::function<void()> &afterwards = {});
    void saveTo(const Path &file);

    /// Writes a copy, unless `file` is the document's own or the document has none.
    void saveWithData(const Path &file);

    /// Counts the document as unsaved if its file no longer holds it.
    void checkFile();

    /// Once no save is under way.
    void whenIdle(const std::function<void()> &action);

    Job &job() { return m_job; }
    Autosaver &autosaver() { return m_autosaver; }

Q_SIGNALS:
    void saved(const shiftlab::Path &file);

    /// The user wants what another has put in the file, and need not be asked again while the
    /// document stays at this revision.
    void reopenWanted(int expendableRevision);

private:
    struct Request
    {
        Path file;
        int sessionNumber = 0;
        bool withData = false;
        bool replacesChanges = false; ///< Those of another window or program.
        std::function<void()> afterwards;
    };

    /// Says what the session holds of the user's rows, unless that has been said. False for none.
    bool announceRows();

    void writeWhenIdle(const Request &request);
    void write(const Request &request);
    void resolveConflict(Request request);
    bool isOwnFile(const Path &file) const;

    Workbench &m_workbench;
    SessionFile m_file;
    Job m_job;
    Autosaver m_autosaver;
    QFileSystemWatcher m_watcher;
    Debounce m_checkSoon{200, [this] { checkFile(); }};
    int m_sessionNumber = 0; ///< Counts the sessions that the document has held.
    bool m_changeNoticed = false;
    std::string m_rowsNotice;
};

} // namespace shiftlab
