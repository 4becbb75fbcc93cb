#include "app/gui/NameActions.h"

#include "app/gui/Workbench.h"
#include "core/session/PendingRuns.h"
#include "core/session/Rename.h"
#include "widgets/panels/ClassDialog.h"
#include "widgets/panels/DatasetPanel.h"
#include "widgets/style/PlainText.h"

#include <QInputDialog>
#include <QMenu>

namespace shiftlab {

NameActions::NameActions(Workbench &workbench, DatasetPanel &panel, QMenu &menu)
    : m_workbench(workbench), m_panel(panel)
{
    menu.addSeparator();
    QAction *dataset = addMenuAction(menu, {"rename-dataset", tr("Re&name the dataset…")}, this,
                                     [this] { renameDataset(); });
    QAction *classes =
        addMenuAction(menu, {"rename-classes", tr("Rename, &merge or match classes…")}, this,
                      [this] { renameClasses(); });
    panel.addActions({dataset, classes});
    const auto enable = [=, this] {
        dataset->setEnabled(!m_panel.currentName().empty());
        classes->setEnabled(
            std::ranges::any_of(m_workbench.document.loadedDatasets(), &Dataset::hasLabels));
    };
    connect(&panel, &DatasetPanel::currentChanged, this, enable);
    enable();
}

void NameActions::renameDataset()
{
    const std::string from = m_panel.currentName();
    auto *dialog = new QInputDialog(&m_workbench.window);
    dialog->setWindowTitle(tr("Rename the dataset"));
    dialog->setLabelText(tr("Its name in tables and figures. Its file keeps its own."));
    dialog->setTextValue(qs(from));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, from](const QString &text) {
        m_workbench.attempt([&] {
            requireIdle();
            Document &document = m_workbench.document;
            const std::string name = text.simplified().toStdString();
            document.adoptNames(
                withDatasetRenamed(document.session(), document.loadedDatasets(), from, name));
            m_panel.setCurrent(name);
        });
    });
    present(dialog);
}

void NameActions::renameClasses()
{
    const auto apply = [this](const ClassNames &names, const std::string &only) {
        requireIdle();
        Document &document = m_workbench.document;
        Renamed renamed =
            withClassesRenamed(document.session(), document.loadedDatasets(), names, only);
        std::vector<SharedRun> outdated;
        outdated.reserve(renamed.outdatedRuns.size());
        for (const int id : renamed.outdatedRuns)
            outdated.push_back(renamed.session.findRun(id));
        const QString question = tr("That changes which classes are the same for %1. Give up those "
                                    "results, and compute them again?")
                                     .arg(qs(counted(std::ssize(outdated), "run")));
        if (!outdated.empty() && !m_workbench.confirm(question, tr("Run again")))
            return false;
        document.adoptNames(std::move(renamed));
        m_workbench.attempt([&] {
            const auto workspace = document.workspace();
            prepareRuns(outdated, document.session(), *workspace);
            m_workbench.queue.resume(outdated, workspace);
        });
        return true;
    };
    present(new ClassDialog(m_workbench.document.loadedDatasets(), apply, &m_workbench.window));
}

void NameActions::requireIdle() const
{
    if (m_workbench.queue.isBusy() || m_workbench.dataJobs.isBusy())
        throw InputError("names cannot change while runs or imports are under way");
}

} // namespace shiftlab
