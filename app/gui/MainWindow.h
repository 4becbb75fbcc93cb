#pragma once

#include "app/gui/Workbench.h"

#include <QMainWindow>

class QStackedWidget;

namespace shiftlab {

class DataActions;
class DatasetActions;
class DatasetPanel;
class EditActions;
class LabelActions;
class NameActions;
class RunActions;
class SessionActions;
class StudyActions;
class ViewTabs;

/// Lays out the panels and wires them to the menus.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workbench &workbench() { return m_workbench; }
    Document &document() { return m_workbench.document; }
    SessionActions &sessions() const { return *m_sessions; }
    DataActions &data() const { return *m_data; }
    ViewTabs &tabs() const { return *m_tabs; }

    /// Starts a new session with the built-in domains, and runs the methods on them.
    void openExample();

    /// Opens a session, or else the import dialog on data files and folders.
    void openFiles(const QStringList &files);

    /// Whether anything is still loading, running, saving or being drawn.
    bool isBusy() const;

private:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

    /// Turns the views to the runs that have just started, unless they show one of their tasks.
    void showTaskOfNewRuns();
    void buildMenus();
    void buildHelpMenu(QMenu &menu);
    void buildToolBar();
    void buildCentre();
    void buildStatusBar();
    QWidget *buildWorkArea();
    QAction *action(const char *name) const;
    void showManual(const QString &page);
    void showAbout();
    void updateTitle();

    Workbench m_workbench{*this};
    DatasetPanel *m_datasets;
    ViewTabs *m_tabs;
    std::unique_ptr<SessionActions> m_sessions;
    std::unique_ptr<EditActions> m_edits;
    std::unique_ptr<DataActions> m_data;
    std::unique_ptr<DatasetActions> m_datasetActions;
    std::unique_ptr<NameActions> m_names;
    std::unique_ptr<RunActions> m_runs;
    std::unique_ptr<LabelActions> m_labels;
    std::unique_ptr<StudyActions> m_studies;
    bool m_mayClose = false;
};

/// Call it before the QApplication exists.
void prepareApplication();

} // namespace shiftlab
