#pragma once

#include "core/analysis/Verdict.h"
#include "widgets/jobs/Thumbnails.h"
#include "widgets/views/common/FigureView.h"
#include "widgets/views/verdict/VerdictFigure.h"

class QPushButton;

namespace shiftlab {

class TaskPicker;

/// Says which run to use, what has shifted and what to do next, without the target's labels.
class VerdictView : public FigureView
{
    Q_OBJECT

public:
    explicit VerdictView(Document &document);

    bool isBusy() const override;
    /// Null until it has been computed.
    const Verdict *verdict() const { return m_verdict.get(); }

Q_SIGNALS:
    /// The user wants this step taken for the recommended run.
    void stepChosen(shiftlab::NextStep step, const shiftlab::SharedRun &run);
    void unfamiliarChosen(const shiftlab::SharedRun &run);

private:
    Content compose() override;
    Cached<Verdict> verdictOn(const std::vector<SharedRun> &runs);
    SampleTile tileOf(const SampleRef &sample);
    SharedRun recommendedRun() const;

    std::shared_ptr<const Verdict> m_verdict;
    TaskPicker *m_task;
    QPushButton *m_next;
    QPushButton *m_export;
    std::map<std::string, Thumbnails> m_thumbnails; ///< By dataset.
};

} // namespace shiftlab
