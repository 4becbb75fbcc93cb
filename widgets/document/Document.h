#pragma once

#include "core/session/Session.h"

#include <QObject>

namespace shiftlab {

struct Renamed;

/// The open session and its loaded datasets. Panels and views change it through these functions
/// and follow it through the signals; they never talk to each other. GUI thread only.
class Document : public QObject
{
    Q_OBJECT

public:
    explicit Document(QObject *parent = nullptr);

    const Session &session() const { return m_session; }
    bool isEmpty() const { return m_session.datasets.empty() && m_session.runs.empty(); }

    /// Its datasets are not loaded until attachDataset().
    void replace(Session session, Path file);

    // Saving. The file is empty until the first save.
    const Path &file() const { return m_file; }
    bool isModified() const { return m_revision != m_savedRevision; }
    bool hasUnsavedWork() const { return isModified() && !(isEmpty() && m_session.notes.empty()); }
    int revision() const { return m_revision; }
    Session snapshot();
    void markSaved(Path file, int revision);

    /// Counts the session as modified.
    void touch();

    /// From now on the session holds the data that `packed` holds.
    void adoptData(const Session &packed);
    void relinkSideFiles(const std::function<Path(const Path &)> &change);

    // Datasets. One that is not loaded is null, and its problem says why.
    SharedDataset dataset(const std::string &name) const;
    std::string datasetProblem(const std::string &name) const;
    std::vector<SharedDataset> loadedDatasets() const;

    /// Their names must be new to the session: see importDatasets().
    void addDatasets(const std::vector<SharedDataset> &datasets);
    void attachDataset(const SharedDataset &dataset);
    void setDatasetProblem(const std::string &name, std::string problem);

    /// Its runs go with it.
    void removeDataset(const std::string &name);

    /// Takes the result of renaming the datasets or classes of this session.
    void adoptNames(Renamed renamed);
    /// For background work on the loaded datasets. Those who hold one at a time share it.
    std::shared_ptr<const Workspace> workspace() const;

    // The experiment being set up. A role that is not assigned has an empty name.
    const Plan &plan() const { return m_session.plan; }
    void setPlan(Plan plan);
    const KindInfo &kind() const { return plan().kind(); }

    /// Goes back to the plan of another kind, or starts one on the same datasets.
    void setKind(const KindInfo &kind);
    Task task() const;
    bool runsAllPairs() const { return plan().tasks.size() > 1; }
    void setTask(const Task &task, bool allPairs);

    // Runs, in order of id. The id of a deleted run stays taken, so that it can come back.
    int firstFreeRunId() const { return m_firstFreeRunId; }
    void addRun(const SharedRun &run) { addRuns({run}); }
    void addRuns(const std::vector<SharedRun> &runs);
    void renameRun(int id, const std::string &name);
    void removeRuns(const std::vector<int> &ids);

    /// The runs picked in the results table.
    std::vector<int> chosenRuns() const { return m_session.chosenRuns; }
    void chooseRuns(const std::vector<int> &ids);

    // The task that the views show. None of these has labels.
    /// Those that have runs, and the one being set up.
    std::vector<Task> tasksToShow(const KindInfo &kind) const;
    /// The one that the user picked; else the one being set up, if it has runs; else the latest
    /// run's.
    Task shownTask(const KindInfo &kind) const;
    void showTask(const Task &task);

    // What views keep in the session. Changing it does not count as unsaved work.
    ViewState viewState(const std::string &view) const;
    void setViewState(const std::string &view, ViewState state);
    SampleSelection selection() const { return m_session.selection; }
    void setSelection(SampleSelection selection);

    /// To make it an edit that can be undone, go through RunHistory.
    void setLabelling(const std::string &dataset, Labelling labelling);
    void setNotes(std::string notes);

Q_SIGNALS:
    /// Another session is open. The signals below follow.
    void replaced();
    void datasetsChanged();
    void datasetRemoved();
    /// Datasets or classes have other names. The signals for all that may hold them follow.
    void renamed();
    void planChanged();
    void runsChanged();
    void chosenRunsChanged();
    void shownTaskChanged();
    void selectionChanged();
    void labelsChanged();

    /// The file or isModified() may have changed.
    void statusChanged();

    /// The last moment for setViewState() before a save.
    void aboutToSave();

private:
    void fillRoles();
    void datasetsEdited();
    void runsEdited();

    Session m_session;
    Path m_file;
    int m_firstFreeRunId = 1;
    int m_revision = 0;
    int m_savedRevision = 0;
    std::map<std::string, SharedDataset> m_datasets;
    std::map<std::string, std::string> m_problems;

    mutable std::weak_ptr<const Workspace> m_workspace;
};

} // namespace shiftlab
