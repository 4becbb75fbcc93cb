#include "app/gui/ViewTabs.h"

#include "core/data/Origin.h"
#include "core/session/Links.h"
#include "core/session/Report.h"
#include "widgets/panels/NotesPanel.h"
#include "widgets/panels/ResultsPanel.h"
#include "widgets/panels/browser/DatasetBrowser.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/Views.h"

#include <QBuffer>
#include <QInputDialog>
#include <QMenu>

namespace shiftlab {
namespace {

const std::string stateKey = "window";

bool hasExtension(const Path &file, std::string_view extension)
{
    return lowerCase(file.extension().string()) == extension;
}

} // namespace

ViewTabs::ViewTabs(Workbench &workbench)
    : m_workbench(workbench),
      m_browser(new DatasetBrowser(workbench.document)),
      m_results(new ResultsPanel(workbench.document))
{
    setDocumentMode(true);
    add(m_browser, "data", tr("Data"));
    add(m_results, "results", tr("Results"));
    Document &document = workbench.document;
    for (View *view : createViews(document, workbench.queue))
        add(view, view->id(), view->title());
    add(new NotesPanel(document), "notes", tr("Notes"));

    connect(&document, &Document::aboutToSave, this, [this, &document] {
        document.setViewState(stateKey, {.settings = {{"tab", currentId()}}});
    });
    connect(&document, &Document::replaced, this, [this, &document] {
        const std::string saved = document.viewState(stateKey).settings["tab"];
        showTab(!saved.empty() ? saved : document.session().runs.empty() ? "data" : "results");
    });
}

void ViewTabs::fillMenu(QMenu &menu)
{
    for (int tab = 0; tab < count(); ++tab) {
        const QKeySequence shortcut =
            tab < 10 ? Qt::CTRL | Qt::Key(Qt::Key_0 + (tab + 1) % 10) : QKeySequence();
        addMenuAction(menu, {"", tabText(tab), shortcut}, this,
                      [this, tab] { setCurrentIndex(tab); });
    }
    menu.addSeparator();
    addMenuAction(menu, {"export-view", tr("&Export this view…"), Qt::CTRL | Qt::Key_E, "export"},
                  this, [this] { askToExport(); });
}

Strings ViewTabs::ids() const
{
    Strings all;
    for (int tab = 0; tab < count(); ++tab)
        all.push_back(widget(tab)->objectName().toStdString());
    return all;
}

std::string ViewTabs::currentId() const
{
    return currentWidget()->objectName().toStdString();
}

void ViewTabs::showTab(const std::string &id)
{
    const Strings all = ids();
    setCurrentIndex(int(std::ranges::find(all, id) - all.begin()));
}

bool ViewTabs::isBusy() const
{
    const auto *view = qobject_cast<View *>(currentWidget());
    return view ? view->isBusy() : m_results->isBusy();
}

void ViewTabs::exportCurrent(const Path &file, QSize size)
{
    requireSeparateOutput(file, inputsOf(m_workbench.document.session()));
    if (auto *view = qobject_cast<View *>(currentWidget()))
        view->exportTo(file, size);
    else if (currentWidget() == m_results && hasExtension(file, ".csv"))
        writeFileAtomically(file, {m_results->runsCsv()});
    else if (exportsReport(file))
        writeFileAtomically(file, {reportFor(m_workbench.document.session(), file)});
    else
        savePicture(*currentWidget(), file);
}

void ViewTabs::add(QWidget *tab, const std::string &id, const QString &title)
{
    tab->setObjectName(qs(id));
    addTab(tab, title);
}

bool ViewTabs::exportsReport(const Path &file) const
{
    return currentWidget() == m_results && !hasExtension(file, ".csv")
           && !hasExtension(file, ".png");
}

void ViewTabs::askToExport()
{
    const bool isFigure = qobject_cast<View *>(currentWidget()) != nullptr;
    QStringList filters{"PNG pictures (*.png)"};
    if (isFigure)
        filters << "SVG drawings (*.svg)" << "PDF documents (*.pdf)" << "CSV tables (*.csv)";
    else if (currentWidget() == m_results)
        filters = QStringList{"Every run, as CSV (*.csv)", "The summary, as Markdown (*.md)",
                              "The summary, as LaTeX (*.tex)", "A report (*.html)"}
                  + filters;
    const Path file =
        askSavePath(m_workbench.window, tr("Export this view"), qs(currentId()), filters);
    if (file.empty())
        return;
    if (exportsReport(file)) {
        m_workbench.writeInBackground(file,
                                      [session = m_workbench.document.session()](const Path &path) {
                                          return reportFor(session, path);
                                      });
        return;
    }
    QSize size;
    if (isFigure && hasExtension(file, ".png")) {
        const QSize shown = currentWidget()->size();
        bool accepted = false;
        const int width = QInputDialog::getInt(this, tr("Export this view"), tr("Width in pixels"),
                                               2 * shown.width(), 200, 16000, 100, &accepted);
        if (!accepted)
            return;
        size = shown * (double(width) / shown.width());
    }
    if (m_workbench.attempt([&] { exportCurrent(file, size); }))
        Q_EMIT m_workbench.news(tr("Wrote %1").arg(qs(file)));
}

void savePicture(QWidget &widget, const Path &file)
{
    if (!hasExtension(file, ".png"))
        throw InputError("{}: this view is saved as .png", file.string());
    QBuffer bytes;
    widget.grab().save(&bytes, "PNG");
    writeFileAtomically(file, {bytes.data()});
}

} // namespace shiftlab
