#include "app/gui/SessionActions.h"

#include "widgets/style/PlainText.h"

#include <QMenu>
#include <QMessageBox>

namespace shiftlab {
namespace {

const QString recoveryTopic = "recovery";

} // namespace

SessionActions::SessionActions(Workbench &workbench, QMenu &menu)
    : m_workbench(workbench), m_saver(workbench)
{
    addMenuAction(menu, {"new", tr("&New session"), QKeySequence::New}, this,
                  [this] { leaveSession([this] { m_workbench.document.replace({}, {}); }); });
    addMenuAction(
        menu,
        {"open", tr("&Open session…"), QKeySequence::Open, "open", tr("Go on with saved work.")},
        this, [this] {
            if (const Path file = askOpenPath(m_workbench.window, FileKind::Work,
                                              tr("Open session"), sessionFilter);
                !file.empty())
                open(file);
        });
    m_recent.listIn(*menu.addMenu(tr("Open &recent")));
    addMenuAction(menu, {"save", tr("&Save"), QKeySequence::Save, "save"}, this,
                  [this] { m_saver.save(false); });
    addMenuAction(menu, {"save-as", tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S}, this,
                  [this] { m_saver.save(true); });
    addMenuAction(menu,
                  {"save-with-data",
                   tr("Save with &data…"),
                   {},
                   {},
                   tr("One file that needs no other, to send to a colleague.")},
                  this, [this] { askToSaveWithData(); });

    connect(&m_opening, &Job::failed, &workbench, &Workbench::problem);
    connect(&m_recent, &RecentFiles::chosen, this,
            [this](const QString &file) { open(pathOf(file)); });
    connect(&m_saver, &SessionSaver::saved, &m_recent, &RecentFiles::add);
    connect(&m_saver, &SessionSaver::reopenWanted, this, [this](int expendableRevision) {
        m_expendableRevision = expendableRevision;
        open(m_workbench.document.file());
    });
}

void SessionActions::leaveSession(const std::function<void()> &proceed)
{
    m_saver.whenIdle([this, proceed] {
        m_saver.checkFile();
        const Document &document = m_workbench.document;
        const bool unsaved = document.hasUnsavedWork()
                             && document.revision() != std::exchange(m_expendableRevision, 0);
        const bool running = m_workbench.queue.isBusy();
        QMessageBox box(QMessageBox::Warning, "Shiftlab", tr("Save this session first?"),
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                        &m_workbench.window);
        box.setInformativeText(running ? tr("Runs that have not finished will be stopped.")
                                       : tr("It has changes that are not saved."));
        const int answer = unsaved || running ? box.exec() : QMessageBox::Discard;
        // The user may edit during the save, so look again, with no runs left to ask about.
        if (answer == QMessageBox::Save)
            m_saver.save(false, [this, proceed] {
                m_workbench.queue.discard([](const QueuedRun &) { return true; });
                leaveSession(proceed);
            });
        else if (answer == QMessageBox::Discard)
            proceed();
    });
}

void SessionActions::open(const Path &path)
{
    Q_EMIT m_workbench.problem({});
    const auto load = [path = absolute(path)](JobContext &context) {
        context.report(0, "opening " + path.filename().string());
        SessionFile file(path);
        Session session = file.load();
        return std::pair(file, std::move(session));
    };
    m_opening.start(load, [this](const std::pair<SessionFile, Session> &loaded) {
        leaveSession([this, loaded] {
            const auto &[file, session] = loaded;
            if (file.hasChanged()) { // By the save that the user just asked for, say.
                m_expendableRevision = m_workbench.document.revision();
                open(file.path());
                return;
            }
            m_workbench.document.replace(session, file.path());
            m_saver.adopt(file, session.runs);
            m_recent.add(file.path());
            rememberFolderOf(file.path(), FileKind::Work);
        });
    });
}

void SessionActions::askToSaveWithData()
{
    const Path &own = m_workbench.document.file();
    const QString name = own.empty() ? tr("untitled") : qs(own.parent_path() / own.stem());
    const Path file =
        askSavePath(m_workbench.window, tr("Save with data"), name + "-with-data", {sessionFilter});
    if (!file.empty())
        m_saver.saveWithData(file);
}

void SessionActions::startAutosave()
{
    m_saver.autosaver().start();
    offerRecovery();
}

void SessionActions::offerRecovery()
{
    m_searching.start(
        [](JobContext &) { return Recovery::find(); },
        [this](const std::shared_ptr<Recovery> &found) {
            if (!found)
                return;
            const auto discard = [this, found] {
                if (!m_workbench.confirm(tr("Discard this unsaved work for good?"), tr("Discard")))
                    return;
                Q_EMIT m_workbench.offer({recoveryTopic});
                m_searching.start(
                    [found](JobContext &) {
                        found->discard();
                        return true;
                    },
                    [this](bool) { offerRecovery(); });
            };
            Q_EMIT m_workbench.offer(
                {recoveryTopic,
                 tr("Shiftlab was stopped with unsaved work: %1.").arg(qs(found->description())),
                 {{tr("Recover"), [this, found] { recover(found); }}, {tr("Discard"), discard}}});
        });
}

void SessionActions::recover(const std::shared_ptr<Recovery> &recovery)
{
    const auto load = [recovery](JobContext &context) {
        context.report(0, "recovering");
        return recovery->load();
    };
    m_opening.start(load, [this, recovery](const Recovery::Work &work) {
        leaveSession([this, recovery, work] {
            m_workbench.document.replace(work.session, work.file.path());
            m_workbench.document.touch();
            m_saver.adopt(work.file, work.saved, recovery);
            Q_EMIT m_workbench.offer({recoveryTopic});
            Q_EMIT m_workbench.problem(qs(abridged(work.problems, 2)));
            offerRecovery(); // Another window may have been killed too.
        });
    });
}

} // namespace shiftlab
