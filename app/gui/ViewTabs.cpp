#include "app/gui/ViewTabs.h"

#include "core/data/Origin.h"
#include "core/session/Links.h"
#include "core/session/Report.h"
#include "widgets/panels/NotesPanel.h"
#include "widgets/panels/ResultsPanel.h"
#include "widgets/panels/browser/DatasetBrowser.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"
#include "widgets/views/common/FigureDialog.h"
#include "widgets/views/embedding/EmbeddingView.h"
#include "widgets/views/geodesics/GeodesicsView.h"
#include "widgets/views/results/ChartsView.h"
#include "widgets/views/results/TrainingCurvesView.h"
#include "widgets/views/retrieval/RetrievalView.h"
#include "widgets/views/review/ReviewView.h"
#include "widgets/views/transfer/HierarchyView.h"
#include "widgets/views/transfer/TransferView.h"
#include "widgets/views/verdict/VerdictView.h"

#include <QActionGroup>
#include <QBuffer>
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
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    Document &document = workbench.document;
    const KindInfo *adaptation = &Adaptation::info();
    const KindInfo *transfer = &Transfer::info();
    add(m_browser, "data", tr("Data"));
    add(new HierarchyView(document), {transfer});
    add(new VerdictView(document), {adaptation});
    add(new ReviewView(document, workbench.history), {adaptation});
    add(m_results, "results", tr("Results"));
    add(new RetrievalView(document), {&Retrieval::info()});
    add(new TransferView(document), {transfer});
    add(new EmbeddingView(document));
    add(new GeodesicsView(document), {adaptation, transfer});
    add(new ChartsView(document), {adaptation, transfer});
    add(new TrainingCurvesView(document, workbench.queue), {adaptation, transfer});
    add(new NotesPanel(document), "notes", tr("Notes"));
    showTabsOfKind();

    connect(&document, &Document::planChanged, this, &ViewTabs::showTabsOfKind);
    connect(&document, &Document::aboutToSave, this, [this, &document] {
        document.setViewState(stateKey, {.settings = {{"tab", currentId()}}});
    });
    connect(&document, &Document::replaced, this, [this, &document] {
        const std::string saved = document.viewState(stateKey).settings["tab"];
        showTabsOfKind();
        showTab(!saved.empty() ? saved : document.session().runs.empty() ? "data" : "results");
    });
}

void ViewTabs::fillMenu(QMenu &menu)
{
    for (int tab = 0; tab < count(); ++tab)
        addAction(
            addMenuAction(menu, {"", tabText(tab)}, this, [this, tab] { setCurrentIndex(tab); }));
    m_shownKind = nullptr;
    showTabsOfKind();
    menu.addSeparator();
    addMenuAction(menu, {"export-view", tr("&Export this view…"), Qt::CTRL | Qt::Key_E, "export"},
                  this, [this] { askToExport(); });
    menu.addSeparator();
    addThemes(*menu.addMenu(tr("&Theme")));
}

void ViewTabs::addThemes(QMenu &menu)
{
    auto *group = new QActionGroup(this);
    for (const auto &[theme, name, text] :
         {std::tuple{Theme::System, "theme-system", tr("As the &system")},
          {Theme::Light, "theme-light", tr("&Light")},
          {Theme::Dark, "theme-dark", tr("&Dark")}}) {
        QAction *action = group->addAction(
            addMenuAction(menu, {name, text}, this, [theme] { chooseTheme(theme); }));
        action->setCheckable(true);
        action->setChecked(theme == chosenTheme());
    }
}

QString ViewTabs::manualPage() const
{
    static const std::map<std::string, QString> elsewhere{
        {"data", "window.md#data"},
        {"results", "window.md#results"},
        {"notes", "window.md#notes"},
        {"verdict", "verdict.md#the-verdict"},
        {"review", "verdict.md#labelling"},
        {"retrieval", "methods/slem.md#the-retrieval-tab"},
        {"hierarchy", "methods/mucale.md#the-hierarchy"},
        {"transfer", "methods/mucale.md"}};
    const auto found = elsewhere.find(currentId());
    return found != elsewhere.end() ? found->second : "views.md#" + qs(currentId());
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
    const int tab = int(std::ranges::find(all, id) - all.begin());
    if (tab < count())
        setTabVisible(tab, true);
    setCurrentIndex(tab);
}

void ViewTabs::showOutcome()
{
    const Document &document = m_workbench.document;
    const SharedDataset target = document.dataset(document.task().target());
    showTab(document.plan().conditions.adaptation() && target && !target->hasLabels() ? "verdict"
                                                                                      : "results");
}

void ViewTabs::showTabsOfKind()
{
    const KindInfo *kind = &m_workbench.document.kind();
    if (std::exchange(m_shownKind, kind) == kind)
        return;
    const auto belongs = [&](int tab) {
        return m_kindsOfTab[tab].empty() || std::ranges::contains(m_kindsOfTab[tab], kind);
    };
    if (!belongs(currentIndex()))
        showTab("results");
    for (int tab = 0, number = 0; tab < count(); ++tab) {
        setTabVisible(tab, belongs(tab));
        if (QAction *entry = actions().value(tab)) {
            entry->setVisible(belongs(tab));
            entry->setShortcut(belongs(tab) ? Qt::CTRL | Qt::Key(Qt::Key_1 + number++)
                                            : QKeySequence());
        }
    }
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

void ViewTabs::exportCurrent(const Path &file, const PageFormat &format)
{
    requireSeparateOutput(file, inputsOf(m_workbench.document.session()));
    auto *view = qobject_cast<FigureView *>(currentWidget());
    if (!view)
        throw InputError("the {} tab is no figure, so it has no size on paper", currentId());
    view->exportOnPaper(file, format);
}

void ViewTabs::add(QWidget *tab, const std::string &id, const QString &title,
                   std::vector<const KindInfo *> kinds)
{
    tab->setObjectName(qs(id));
    m_kindsOfTab.push_back(std::move(kinds));
    addTab(tab, title);
}

void ViewTabs::add(View *view, std::vector<const KindInfo *> kinds)
{
    add(view, view->id(), view->title(), std::move(kinds));
}

bool ViewTabs::exportsReport(const Path &file) const
{
    return currentWidget() == m_results && !hasExtension(file, ".csv")
           && !hasExtension(file, ".png");
}

void ViewTabs::askToExport()
{
    if (auto *view = qobject_cast<FigureView *>(currentWidget())) {
        m_workbench.attempt([&] { askToExportFigure(*view); });
        return;
    }
    QStringList filters{"PNG pictures (*.png)"};
    if (qobject_cast<View *>(currentWidget()))
        filters << "CSV tables (*.csv)";
    else if (currentWidget() == m_results)
        filters = QStringList{"The table, as LaTeX (*.tex)", "The summary, as Markdown (*.md)",
                              "Every run, as CSV (*.csv)", "A report (*.html)"}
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
    if (m_workbench.attempt([&] { exportCurrent(file); }))
        Q_EMIT m_workbench.news(tr("Wrote %1").arg(qs(file)));
}

void ViewTabs::askToExportFigure(FigureView &view)
{
    view.printout({}); // Says now if there is nothing to export.
    auto *dialog = new FigureDialog(view, &m_workbench.window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        const PageFormat format = dialog->format();
        const Path file = askSavePath(m_workbench.window, dialog->windowTitle(), qs(currentId()),
                                      {"PDF documents (*.pdf)", "SVG drawings (*.svg)",
                                       "PNG pictures (*.png)", "CSV tables (*.csv)"});
        if (!file.empty() && m_workbench.attempt([&] { exportCurrent(file, format); }))
            Q_EMIT m_workbench.news(tr("Wrote %1").arg(qs(file)));
    });
    present(dialog);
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
