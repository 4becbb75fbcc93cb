#pragma once

#include "core/data/DataCheck.h"
#include "core/data/Dataset.h"
#include "widgets/jobs/Job.h"

#include <QDialog>

namespace shiftlab {

/// Checks the datasets in the background, and lists what it finds. A finding leads to its rows.
class DataCheckDialog : public QDialog
{
    Q_OBJECT

public:
    explicit DataCheckDialog(std::vector<SharedDataset> datasets, QWidget *parent = nullptr);

Q_SIGNALS:
    /// The user wants to see these rows, starting with those of `dataset`.
    void rowsChosen(const std::string &dataset,
                    const std::map<std::string, shiftlab::Indices> &rows);

private:
    void showRowsOf(const Finding &finding);

    std::vector<SharedDataset> m_datasets;
    std::vector<Finding> m_findings; ///< In the table's order.
    Job m_job;
};

} // namespace shiftlab
