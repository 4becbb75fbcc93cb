#include "app/gui/SessionSaver.h"

#include "core/data/Origin.h"
#include "core/session/HeldRows.h"
#include "core/session/Links.h"
#include "core/session/Pack.h"
#include "widgets/style/PlainText.h"

#include <QMessageBox>
#include <QPushButton>

namespace shiftlab {
namespace {

const QString changeTopic = "changed";
const QString rowsTopic = "rows";

struct SaveResult
{
    Session session;
    SessionFile file;
    Strings leftOut;
    bool conflict = false;
};

} // namespace

SessionSaver::SessionSaver(Workbench &workbench) : m_workbench(workbench), m_autosaver(workbench)
{
    connect(&m_job, &Job::failed, &workbench, &Workbench::problem);
    connect(&m_job, &Job::runningChanged, &m_checkSoon, &Debounce::request);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_checkSoon, &Debounce::request);
    connect(&workbench.document, &Document::replaced, this, [this] {
        ++m_sessionNumber;
        m_job.abandon(); // Its end would tie the new session to the old one's file.
        adopt({}, {});
        m_rowsNotice.clear();
        Q_EMIT m_workbench.offer({rowsTopic});
    });
}

void SessionSaver::adopt(const SessionFile &file, const std::vector<SharedRun> &saved,
                         const std::shared_ptr<Recovery> &recovery)
{
    m_file = file;
    m_changeNoticed = false;
    m_autosaver.rebase(file, saved, recovery);
    Q_EMIT m_workbench.offer({changeTopic});
    if (!m_watcher.files().isEmpty())
        m_watcher.removePaths(m_watcher.files());
    m_checkSoon.request();
}

void SessionSaver::save(bool askWhere, const std::function<void()> &afterwards)
{
    const int sessionNumber = m_sessionNumber; // Another may open behind the dialog.
    Path file = m_workbench.document.file();
    if (askWhere || file.empty())
        file = askSavePath(m_workbench.window,
                           announceRows() ? tr("Save session, with rows of your data")
                                          : tr("Save session"),
                           file.empty() ? tr("untitled") : qs(file), {sessionFilter});
    if (!file.empty())
        writeWhenIdle({.file = file, .sessionNumber = sessionNumber, .afterwards = afterwards});
}

void SessionSaver::saveTo(const Path &file)
{
    writeWhenIdle({.file = file, .sessionNumber = m_sessionNumber});
}

void SessionSaver::saveWithData(const Path &file)
{
    writeWhenIdle({.file = file, .sessionNumber = m_sessionNumber, .withData = true});
}

bool SessionSaver::announceRows()
{
    const std::string notice = heldRowsNotice(m_workbench.document.session());
    if (std::exchange(m_rowsNotice, notice) != notice)
        Q_EMIT m_workbench.offer(
            {rowsTopic,
             notice.empty()
                 ? QString()
                 : tr("This session's file %1. Share it as you would the data.").arg(qs(notice))});
    return !notice.empty();
}

void SessionSaver::writeWhenIdle(const Request &request)
{
    whenIdle([this, request] {
        if (request.sessionNumber == m_sessionNumber)
            write(request);
        else
            Q_EMIT m_workbench.problem(tr("The session was closed before its last save began, so "
                                          "that save left %1 as it was.")
                                           .arg(qs(request.file)));
    });
}

void SessionSaver::write(const Request &request)
{
    Q_EMIT m_workbench.problem({});
    Document &document = m_workbench.document;
    if (!request.withData) // That action says so by its name.
        announceRows();
    const bool isCopy = request.withData && !document.file().empty() && !isOwnFile(request.file);
    const bool isGuarded = isOwnFile(request.file) && !request.replacesChanges;
    const auto work = [session = document.snapshot(), loaded = document.loadedDatasets(),
                       file = isGuarded ? m_file : SessionFile(absolute(request.file)),
                       withData = request.withData](JobContext &context) {
        SaveResult outcome{session, file};
        requireSeparateOutput(file.path(), inputsOf(session));
        if (withData || holdsData(session))
            outcome.leftOut = packData(outcome.session, loaded, context);
        context.report(0, "saving " + file.path().filename().string());
        try {
            outcome.file.save(outcome.session, context.stop());
        } catch (const SessionConflict &) {
            outcome.conflict = true;
        }
        return outcome;
    };
    m_job.start(work, [=, this, &document,
                       revision = document.revision()](const SaveResult &outcome) {
        if (outcome.conflict) {
            resolveConflict(request);
            return;
        }
        if (!isCopy) {
            document.adoptData(outcome.session);
            document.markSaved(outcome.file.path(), revision);
            adopt(outcome.file, outcome.session.runs);
        }
        Q_EMIT saved(outcome.file.path());
        Q_EMIT m_workbench.news((isCopy ? tr("Saved a copy with its data as %1") : tr("Saved %1"))
                                    .arg(qs(request.file)));
        if (!outcome.leftOut.empty())
            Q_EMIT m_workbench.problem(tr("Saved, but not with all of its data: %1")
                                           .arg(qs(abridged(outcome.leftOut, 2))));
        if (request.afterwards)
            request.afterwards();
    });
}

void SessionSaver::resolveConflict(Request request)
{
    QMessageBox box(
        QMessageBox::Warning, "Shiftlab",
        tr("Another window or program has changed %1.").arg(qs(request.file.filename())),
        QMessageBox::Cancel, &m_workbench.window);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(tr("Save under another name to keep both."));
    QPushButton *elsewhere = box.addButton(tr("Save as…"), QMessageBox::AcceptRole);
    const QPushButton *replace = box.addButton(tr("Overwrite"), QMessageBox::DestructiveRole);
    box.setDefaultButton(elsewhere);
    box.exec();
    request.replacesChanges = box.clickedButton() == replace;
    if (box.clickedButton() == elsewhere)
        request.file = askSavePath(m_workbench.window, tr("Save session"),
                                   qs(request.file.parent_path() / request.file.stem()) + "-2",
                                   {sessionFilter});
    else if (!request.replacesChanges)
        return;
    if (!request.file.empty())
        writeWhenIdle(request);
}

void SessionSaver::checkFile()
{
    if (m_file.path().empty() || m_job.isRunning() || m_changeNoticed)
        return;
    m_watcher.addPath(qs(m_file.path())); // A file that is replaced is no longer watched.
    if (!m_file.hasChanged())
        return;
    m_changeNoticed = true;
    Document &document = m_workbench.document;
    const bool wasSaved = !document.isModified();
    document.touch();
    const int expendable = wasSaved ? document.revision() : 0;
    m_autosaver.rebase({}, {});

    const QString name = qs(m_file.path().filename());
    Offer offer{changeTopic,
                tr("%1 has been moved or deleted. This window still has the session.").arg(name),
                {{tr("Save as…"), [this] { save(true); }}}};
    if (exists(m_file.path())) {
        offer.text =
            tr("Another window or program has changed %1. This window keeps its own version.")
                .arg(name);
        offer.buttons.emplace_back(tr("Open the other version"),
                                   [=, this] { Q_EMIT reopenWanted(expendable); });
    }
    Q_EMIT m_workbench.offer(offer);
}

void SessionSaver::whenIdle(const std::function<void()> &action)
{
    if (!m_job.isRunning())
        action();
    else
        connect(
            &m_job, &Job::runningChanged, this, [this, action] { whenIdle(action); },
            Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
}

bool SessionSaver::isOwnFile(const Path &file) const
{
    std::error_code ignored;
    return absolute(file) == m_file.path() || equivalent(file, m_file.path(), ignored);
}

} // namespace shiftlab
