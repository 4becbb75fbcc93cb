#pragma once

#include "core/data/Dataset.h"
#include "widgets/jobs/Job.h"

#include <QDialog>

namespace shiftlab {

/// Checks the datasets in the background, and lists what it finds.
class DataCheckDialog : public QDialog
{
    Q_OBJECT

public:
    explicit DataCheckDialog(std::vector<SharedDataset> datasets, QWidget *parent = nullptr);

private:
    Job m_job;
};

} // namespace shiftlab
