#pragma once

#include "widgets/views/figure/Card.h"
#include "widgets/views/figure/RenderThread.h"

#include <QTimer>
#include <QWidget>

namespace shiftlab {

/// Shows a figure and lets the user explore it: dragging turns or pans a viewport, the wheel
/// zooms, a double click resets, and hotspots show their tips.
class FigureWidget : public QWidget
{
    Q_OBJECT

public:
    explicit FigureWidget(QWidget *parent = nullptr);

    /// `moving` says that another will follow at once.
    void setFigure(Figure figure, bool moving = false);
    const Figure &figure() const { return m_figure; }

    /// The frame on screen, which lags the figure while isBusy().
    const Frame &frame() const { return m_frame; }
    bool isBusy() const { return m_drawing || m_settle.isActive(); }

    const Cameras &cameras() const { return m_cameras; }
    void setCameras(Cameras cameras);

    enum class Lasso { Never, WithShift, Always };
    void setLasso(Lasso lasso);

    const Card &card() const { return m_card; }
    void setCard(Card card);

Q_SIGNALS:
    void frameShown();

    /// The card has just been reset, so a listener may set its own.
    void hovered(const shiftlab::Viewport &viewport, const QPointF &pixel);
    void viewportClicked(const shiftlab::Viewport &viewport, const QPointF &pixel);
    void hotspotClicked(const shiftlab::Hotspot &hotspot, bool twice);

    /// `adding` if Ctrl was held.
    void lassoed(const shiftlab::Viewport &viewport, const QPolygonF &outline, bool adding);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    struct Drag
    {
        enum class Kind { Turn, Pan, Lasso };

        Kind kind = Kind::Pan;
        Viewport viewport; ///< As it was at the press.
        QPolygonF trail;
        bool moved = false;
    };

    void redraw(bool moving);
    void startDrawing();
    void hover(const QPointF &pixel);
    void moveCamera(const Drag &drag);
    std::optional<Viewport> movableViewportAt(const QPointF &pixel) const;

    Figure m_figure;
    Cameras m_cameras;
    Frame m_frame;
    Card m_card;
    Lasso m_lasso = Lasso::Never;
    std::optional<Drag> m_drag;
    bool m_drawing = false;
    bool m_stale = false;
    QTimer m_settle;                      ///< Runs while frames may be partial.
    std::optional<RenderThread> m_thread; ///< Started when first shown.
};

} // namespace shiftlab
