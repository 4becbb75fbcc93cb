#pragma once

#include "widgets/views/common/SampleStrip.h"
#include "widgets/views/embedding/EmbeddingFigure.h"

namespace shiftlab {

/// A panel for each picked run, after one with no adaptation, with one camera and one selection.
class EmbeddingView : public FigureView
{
    Q_OBJECT

public:
    explicit EmbeddingView(Document &document);

    /// As of the last figure.
    const EmbeddingState &state() const { return m_state; }

private:
    Content compose() override;
    void saveSettings(Parameters &settings) const override;
    void restoreSettings(Parameters &settings) override;

    void addControls();
    std::vector<Space> spacesToShow();
    void updateControls();
    ProjectionOptions options() const;
    ShownPanel panelOf(const Space &space, const std::string &inputs, const SharedPanel &reference);
    void applyFilter();
    void followSelection();

    void showCard(const Viewport &viewport, const QPointF &pixel);
    void showNeighbours(const Viewport &viewport, const QPointF &pixel);
    void clearNeighbours();
    void select(const std::vector<int> &points, bool adding);
    void useLegend(const Hotspot &hotspot, bool isolating);
    void exportSelection();

    /// The panel that a viewport shows, unless it has changed since.
    const EmbeddingPanel *panelIn(const Viewport &viewport) const;

    std::vector<Space> m_spaces;
    EmbeddingState m_state;
    std::string m_samplesKey; ///< The task that the state's hidden classes belong to.

    /// The latest frame of the panel that is converging.
    std::pair<std::string, SharedPanel> m_frame;

    SampleStrip *m_strip;
    Job m_neighbourJob;
    std::pair<SharedDataset, Index> m_hovered;
};

} // namespace shiftlab
