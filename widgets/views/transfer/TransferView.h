#pragma once

#include "core/run/Run.h"
#include "widgets/jobs/Thumbnails.h"
#include "widgets/views/common/FigureView.h"

namespace shiftlab {

class ProblemLabel;

/// Why a MuCaLe run worked or did not, and the way from its model to other experiments.
class TransferView : public FigureView
{
    Q_OBJECT

public:
    explicit TransferView(Document &document);

    bool isBusy() const override;

    /// Writes the shown run's model. With `addDatasets`, the task's datasets join the session
    /// again, with that model as their backbone.
    void saveModel(const Path &file, bool addDatasets);

private:
    Content compose() override;
    void addExampleTask();
    Content unitsPage(const QString &caption);

    SharedRun m_run;
    SharedDataset m_pictured;
    Thumbnails m_thumbnails{96};
    ProblemLabel *m_problem;
    QLabel *m_news;
    Job m_job;
};

} // namespace shiftlab
