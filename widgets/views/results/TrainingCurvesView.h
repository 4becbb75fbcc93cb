#pragma once

#include "widgets/views/common/FigureView.h"

namespace shiftlab {

class RunQueue;

/// Each loss term and the gradient norm of the picked runs, and of the task's runs under way.
class TrainingCurvesView : public FigureView
{
    Q_OBJECT

public:
    TrainingCurvesView(Document &document, const RunQueue &queue);

private:
    Content compose() override;

    const RunQueue &m_queue;
    Debounce m_followSoon{100, [this] { invalidate(); }};
};

} // namespace shiftlab
