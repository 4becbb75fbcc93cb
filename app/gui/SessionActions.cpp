#include "app/gui/SessionActions.h"

#include "core/session/SessionFile.h"
#include "widgets/style/PlainText.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace shiftlab {
namespace {

const char *const sessionFilter = "Shiftlab sessions (*.shiftlab)";
const char *const recentKey = "recent";
constexpr int mostRecentFiles = 8;

} // namespace

SessionActions::SessionActions(Workbench &workbench, QMenu &menu) : m_workbench(workbench)
{
    addMenuAction(menu, {"new", tr("&New session"), QKeySequence::New}, this,
                  [this] { leaveSession([this] { m_workbench.document.replace({}, {}); }); });
    addMenuAction(
        menu,
        {"open", tr("&Open session…"), QKeySequence::Open, "open", tr("Go on with saved work.")},
        this, [this] { askToOpen(); });
    QMenu *recent = menu.addMenu(tr("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(*recent); });
    addMenuAction(menu, {"save", tr("&Save"), QKeySequence::Save, "save"}, this,
                  [this] { save(false); });
    addMenuAction(menu, {"save-as", tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S}, this,
                  [this] { save(true); });

    connect(&m_opening, &Job::failed, &workbench, &Workbench::problem);
    connect(&m_saving, &Job::failed, &workbench, &Workbench::problem);
}

void SessionActions::leaveSession(const std::function<void()> &proceed)
{
    if (m_saving.isRunning()) {
        whenNotSaving([this, proceed] { leaveSession(proceed); });
        return;
    }
    const Document &document = m_workbench.document;
    const bool unsaved = document.isModified() && !document.isEmpty();
    const bool running = m_workbench.queue.isBusy();
    if (!unsaved && !running) {
        proceed();
        return;
    }
    QMessageBox box(QMessageBox::Warning, "Shiftlab", tr("Save this session first?"),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                    &m_workbench.window);
    box.setInformativeText(running ? tr("Runs that have not finished will be stopped.")
                                   : tr("It has changes that are not saved."));
    const int answer = box.exec();
    if (answer == QMessageBox::Save)
        save(false, proceed);
    else if (answer == QMessageBox::Discard)
        proceed();
}

void SessionActions::open(const Path &file)
{
    const auto show = [this, file](Session session) {
        m_workbench.document.replace(std::move(session), std::filesystem::absolute(file));
        remember(file);
    };
    leaveSession([this, file, show] {
        Q_EMIT m_workbench.problem({});
        m_opening.start([file](JobContext &) { return loadSession(file); }, show);
    });
}

void SessionActions::saveTo(const Path &file, const std::function<void()> &afterwards)
{
    if (m_saving.isRunning()) {
        whenNotSaving([=, this] { saveTo(file, afterwards); });
        return;
    }
    Q_EMIT m_workbench.problem({});
    Document &document = m_workbench.document;
    const auto write = [session = document.snapshot(), revision = document.revision(),
                        file](JobContext &) {
        saveSession(session, file);
        return revision;
    };
    m_saving.start(write, [=, this](int revision) {
        m_workbench.document.markSaved(file, revision);
        remember(file);
        Q_EMIT m_workbench.news(tr("Saved %1").arg(qs(file)));
        if (afterwards)
            afterwards();
    });
}

QStringList SessionActions::recentFiles() const
{
    return QSettings().value(recentKey).toStringList();
}

void SessionActions::askToOpen()
{
    const QString file = QFileDialog::getOpenFileName(&m_workbench.window, tr("Open session"),
                                                      Workbench::lastFolder(), sessionFilter);
    if (file.isEmpty())
        return;
    Workbench::rememberFolderOf(file);
    open(pathOf(file));
}

void SessionActions::save(bool askWhere, const std::function<void()> &afterwards)
{
    Path file = m_workbench.document.file();
    if (askWhere || file.empty())
        file = m_workbench.askSavePath(tr("Save session"), file.empty() ? tr("untitled") : qs(file),
                                       {sessionFilter});
    if (!file.empty())
        saveTo(file, afterwards);
}

void SessionActions::whenNotSaving(const std::function<void()> &action)
{
    connect(&m_saving, &Job::runningChanged, this, action,
            Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void SessionActions::remember(const Path &file)
{
    QStringList files = recentFiles();
    files.prepend(qs(std::filesystem::absolute(file)));
    files.removeDuplicates();
    QSettings().setValue(recentKey, files.mid(0, mostRecentFiles));
    Q_EMIT recentFilesChanged();
}

void SessionActions::fillRecentMenu(QMenu &menu)
{
    menu.clear();
    for (const QString &file : recentFiles())
        menu.addAction(plainMenuText(file), this, [this, file] { open(pathOf(file)); });
    if (menu.isEmpty())
        menu.addAction(tr("None yet"))->setEnabled(false);
}

} // namespace shiftlab
