#include "app/gui/EditActions.h"

#include "core/run/Registry.h"
#include "core/session/PendingRuns.h"
#include "widgets/panels/DuplicateDialog.h"
#include "widgets/style/PlainText.h"

#include <QInputDialog>
#include <QMenu>

namespace shiftlab {

EditActions::EditActions(Workbench &workbench, QWidget &results, QMenu &menu)
    : m_workbench(workbench)
{
    QAction *undo = workbench.history.createUndoAction(&menu, tr("&Undo"));
    undo->setObjectName("undo");
    undo->setShortcuts(QKeySequence::Undo);
    QAction *redo = workbench.history.createRedoAction(&menu, tr("&Redo"));
    redo->setObjectName("redo");
    redo->setShortcuts(QList<QKeySequence>{Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addActions({undo, redo});
    menu.addSeparator();

    QAction *rename = addMenuAction(menu, {"rename", tr("Re&name this run…"), Qt::Key_F2}, this,
                                    [this] { renameChosen(); });
    QAction *duplicate = addMenuAction(
        menu, {"duplicate", tr("Du&plicate this run with changes…"), Qt::CTRL | Qt::Key_D}, this,
        [this] { duplicateChosen(); });
    QAction *remove =
        addMenuAction(menu, {"delete", tr("&Delete selected runs"), QKeySequence::Delete}, this,
                      [this] { deleteChosen(); });
    remove->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    results.addActions({rename, duplicate, remove});
    workbench.followRuns(this, [=, this] {
        rename->setEnabled(m_workbench.singleChosenRun() != nullptr);
        duplicate->setEnabled(rename->isEnabled()
                              && findMethod(m_workbench.singleChosenRun()->spec.method.id));
        remove->setEnabled(!m_workbench.document.chosenRuns().empty());
    });
}

void EditActions::renameChosen()
{
    const SharedRun run = m_workbench.singleChosenRun();
    auto *dialog = new QInputDialog(&m_workbench.window);
    dialog->setWindowTitle(tr("Rename run %1").arg(run->id));
    dialog->setLabelText(tr("Its name in tables and figures. With none, it has its method's."));
    dialog->setTextValue(qs(run->name));
    connect(dialog, &QInputDialog::textValueSelected, this,
            [this, id = run->id](const QString &name) {
                m_workbench.history.rename(id, name.simplified().toStdString());
            });
    present(dialog);
}

void EditActions::duplicateChosen()
{
    const auto start = [this](const RunSpec &changed, const std::string &name) {
        const Document &document = m_workbench.document;
        const auto workspace = document.workspace();
        const SharedRun run = duplicateRun(0, changed, name, document.session());
        prepareRuns({run}, document.session(), *workspace);
        const int id = m_workbench.queue.reserveId(document.firstFreeRunId());
        m_workbench.history.add(pendingRun(id, run->spec, name));
    };
    m_workbench.attempt([&] {
        present(new DuplicateDialog(*m_workbench.singleChosenRun(), start, &m_workbench.window));
    });
}

void EditActions::deleteChosen()
{
    const std::vector<int> ids = m_workbench.document.chosenRuns();
    m_workbench.history.remove(ids);
    Q_EMIT m_workbench.news(
        tr("Deleted %1; Ctrl+Z undoes that").arg(qs(counted(std::ssize(ids), "run"))));
}

} // namespace shiftlab
