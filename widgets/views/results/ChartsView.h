#pragma once

#include "widgets/views/common/SampleStrip.h"
#include "widgets/views/results/ResultFigures.h"

namespace shiftlab {

struct Space;

/// The results as figures: confusion matrices, each class's gain, and accuracy by task and method.
class ChartsView : public FigureView
{
    Q_OBJECT

public:
    explicit ChartsView(Document &document);

private:
    Content compose() override;

    /// Absent while a control is being computed, or if the target has no labels.
    std::optional<ScoredRun> scored(const Space &space);
    Content gainPage(const std::vector<Space> &spaces);
    void showCell(const Hotspot &cell);
    void clearCell();

    SampleStrip *m_strip;
    std::vector<ScoredRun> m_matrices;
    Task m_task;
    std::optional<std::array<int, 3>> m_cell;
};

} // namespace shiftlab
