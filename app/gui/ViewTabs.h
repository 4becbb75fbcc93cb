#pragma once

#include "app/gui/Workbench.h"

#include <QTabWidget>

namespace shiftlab {

class DatasetBrowser;
class ResultsPanel;
class FigureView;
class View;
struct KindInfo;
struct PageFormat;

/// The tabs and the View menu. Each tab's object name is its id.
class ViewTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit ViewTabs(Workbench &workbench);

    DatasetBrowser &browser() const { return *m_browser; }
    ResultsPanel &results() const { return *m_results; }
    void fillMenu(QMenu &menu);

    Strings ids() const;
    std::string currentId() const;

    /// Does nothing for an unknown id.
    void showTab(const std::string &id);
    /// The verdict if the target has no labels to score runs by, and otherwise the results.
    void showOutcome();

    /// Whether the tab in front is still computing.
    bool isBusy() const;

    /// Writes the tab in front as a figure, or its data as CSV. Throws an InputError if it cannot.
    void exportCurrent(const Path &file, QSize size = {});
    /// The same for a page. The tab must be a figure.
    void exportCurrent(const Path &file, const PageFormat &format);

    /// The manual's page for the tab in front, as a link.
    QString manualPage() const;

private:
    void add(QWidget *tab, const std::string &id, const QString &title,
             std::vector<const KindInfo *> kinds = {});
    void add(View *view, std::vector<const KindInfo *> kinds = {});
    void showTabsOfKind();
    bool exportsReport(const Path &file) const;
    void addThemes(QMenu &menu);
    void askToExport();
    void askToExportFigure(FigureView &view);

    Workbench &m_workbench;
    /// For each tab, the kinds of experiment that have it; none stands for all.
    std::vector<std::vector<const KindInfo *>> m_kindsOfTab;
    const KindInfo *m_shownKind = nullptr;
    DatasetBrowser *m_browser;
    ResultsPanel *m_results;
};

/// A picture of a widget as it is on screen. Throws an InputError unless the file is a .png.
void savePicture(QWidget &widget, const Path &file);

} // namespace shiftlab
