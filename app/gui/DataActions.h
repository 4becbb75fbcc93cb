#pragma once

#include "app/gui/Workbench.h"

namespace shiftlab {

/// The Data menu: brings datasets in, in the background.
class DataActions : public QObject
{
    Q_OBJECT

public:
    DataActions(Workbench &workbench, QMenu &menu);

    /// Adds all of them or, if one fails, none. `afterwards` gets their names.
    void import(const std::vector<DatasetOrigin> &origins,
                const std::function<void(const Strings &)> &afterwards = {});

    /// Opens the import dialog on files and folders that the user picked or dropped.
    void importFiles(const QStringList &files);

    /// import() for datasets that `fetch` must download first, in the background.
    void importFetched(const std::function<std::vector<DatasetOrigin>(RunContext &)> &fetch,
                       const std::function<void(const Strings &)> &afterwards);

    /// Opens the import dialog. What it reads takes the place of the dataset `replaced`, if that
    /// has no runs.
    void preview(std::vector<DatasetOrigin> origins, const std::string &replaced = {});

Q_SIGNALS:
    /// Rows of this dataset were selected for the user to see.
    void rowsSelected(const std::string &dataset);

private:
    void checkData();
    void load(const std::vector<DatasetOrigin> &origins, const std::string &replaced,
              const std::function<void(const Strings &)> &afterwards);

    /// Reads an earlier table again if the new ones show that a guess about it was wrong, so that
    /// the order of imports does not matter. A dataset that has runs stays as it is.
    void rereadToAgreeWith(const std::vector<SharedDataset> &added);

    void askToImport(bool folder);
    void openCatalogue();

    Workbench &m_workbench;
};

} // namespace shiftlab
