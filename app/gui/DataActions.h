#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

class DatasetPanel;

/// The Data menu: brings datasets in, in the background, and takes them out.
class DataActions : public QObject
{
    Q_OBJECT

public:
    DataActions(Workbench &workbench, DatasetPanel &panel, QMenu &menu);

    /// Adds all of them or, if one fails, none. `afterwards` gets their names.
    void import(const std::vector<DatasetOrigin> &origins,
                const std::function<void(const Strings &)> &afterwards = {});

    /// Opens the import dialog on files and folders that the user picked or dropped.
    void importFiles(const QStringList &files);

    /// import() for datasets that `fetch` must download first, in the background.
    void importFetched(const std::function<std::vector<DatasetOrigin>(RunContext &)> &fetch,
                       const std::function<void(const Strings &)> &afterwards);

    /// What the status bar follows.
    Job &job() { return m_job; }
    bool isBusy() const { return m_job.isRunning() || !m_waiting.empty(); }

private:
    void addImportActions(QMenu &menu);
    void addDatasetActions(QMenu &menu);
    void addSplitsAction(QMenu &menu);

    /// Like import(), but they take the place of the dataset `replaced`, if it has no runs.
    void load(const std::vector<DatasetOrigin> &origins, const std::string &replaced,
              const std::function<void(const Strings &)> &afterwards);
    void preview(const std::vector<DatasetOrigin> &origins, const std::string &replaced = {});
    void askToImport(bool folder);
    void openCatalogue();
    void chooseSplits();
    void exportCurrent();
    DatasetRecord currentRecord() const;
    std::ptrdiff_t runsUsing(const std::string &name) const;
    void locateCurrent();
    void removeCurrent();
    void reload(std::vector<DatasetRecord> records);
    void enqueue(std::function<void()> step);
    void startNext();

    Workbench &m_workbench;
    DatasetPanel &m_panel;
    Job m_job;
    std::deque<std::function<void()>> m_waiting; ///< Each starts the job.
};

} // namespace shiftlab
