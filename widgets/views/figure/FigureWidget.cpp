#include "widgets/views/figure/FigureWidget.h"

#include <QMouseEvent>

#include <numbers>

namespace shiftlab {

FigureWidget::FigureWidget(QWidget *parent) : QWidget(parent)
{
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(320, 200);
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    m_settle.callOnTimeout([this] { redraw(false); });
}

void FigureWidget::setFigure(Figure figure, bool moving)
{
    m_figure = std::move(figure);
    redraw(moving);
}

void FigureWidget::setCameras(Cameras cameras)
{
    m_cameras = std::move(cameras);
    redraw(false);
}

void FigureWidget::setLasso(Lasso lasso)
{
    m_lasso = lasso;
}

void FigureWidget::setCard(Card card)
{
    const bool wasEmpty = m_card.lines.isEmpty();
    m_card = std::move(card);
    if (!wasEmpty || !m_card.lines.isEmpty())
        update();
}

void FigureWidget::redraw(bool moving)
{
    if (moving)
        m_settle.start();
    m_stale = true;
    startDrawing();
}

void FigureWidget::startDrawing()
{
    if (m_drawing || !m_stale || !m_figure || !isVisible())
        return;
    if (!m_thread)
        m_thread.emplace();
    m_drawing = true;
    m_stale = false;
    const Look look{FigureStyle::current(), m_cameras, m_settle.isActive()};
    m_thread->draw(m_figure, look, size(), devicePixelRatio(), [this](Frame frame) {
        m_frame = std::move(frame);
        m_drawing = false;
        startDrawing();
        if (!m_card.lines.isEmpty()) // Something else may be under the pointer now.
            hover(QPointF(m_card.anchor));
        update();
        Q_EMIT frameShown();
    });
}

bool FigureWidget::event(QEvent *event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize || type == QEvent::Show || type == QEvent::DevicePixelRatioChange)
        redraw(false);
    else if (type == QEvent::Leave)
        setCard({});
    return QWidget::event(event);
}

void FigureWidget::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    Canvas canvas(painter, {FigureStyle::current()});
    painter.fillRect(rect(), canvas.style().background);
    painter.drawImage(0, 0, m_frame.image);
    if (m_drag && m_drag->kind == Drag::Kind::Lasso) {
        painter.setPen(QPen(canvas.style().text, 1.2, Qt::DashLine));
        painter.setBrush(translucent(canvas.style().text, 0.08));
        painter.drawPolygon(m_drag->trail, Qt::WindingFill);
    }
    m_card.draw(canvas, rect());
}

std::optional<Viewport> FigureWidget::movableViewportAt(const QPointF &pixel) const
{
    const Viewport *shown = m_frame.map.viewportAt(pixel);
    if (!shown || shown->cameraName.empty())
        return std::nullopt;
    Viewport viewport = *shown;
    if (m_cameras.contains(viewport.cameraName)) // The frame may be a step behind.
        viewport.camera = m_cameras.at(viewport.cameraName);
    return viewport;
}

void FigureWidget::mousePressEvent(QMouseEvent *event)
{
    const bool primary = event->button() == Qt::LeftButton;
    const Hotspot *hotspot = m_frame.map.hotspotAt(event->position());
    if (primary && hotspot && !hotspot->kind.empty()) {
        Q_EMIT hotspotClicked(*hotspot, false);
        return;
    }
    const auto viewport = movableViewportAt(event->position());
    if (!viewport)
        return;
    const bool shifted = event->modifiers().testFlag(Qt::ShiftModifier);
    const bool lasso = m_lasso == Lasso::Always || (m_lasso == Lasso::WithShift && shifted);
    m_drag = Drag{.viewport = *viewport, .trail = {event->position()}};
    if (primary && (lasso || viewport->turns))
        m_drag->kind = lasso ? Drag::Kind::Lasso : Drag::Kind::Turn;
}

void FigureWidget::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag) {
        hover(event->position());
        return;
    }
    m_drag->trail << event->position();
    m_drag->moved |= (event->position() - m_drag->trail.front()).manhattanLength() > 4;
    if (!m_drag->moved)
        return;
    setCard({});
    if (m_drag->kind == Drag::Kind::Lasso)
        update();
    else
        moveCamera(*m_drag);
}

void FigureWidget::mouseReleaseEvent(QMouseEvent *event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag)
        return;
    if (!drag->moved && event->button() == Qt::LeftButton)
        Q_EMIT viewportClicked(drag->viewport, event->position());
    else if (drag->kind == Drag::Kind::Lasso)
        Q_EMIT lassoed(drag->viewport, drag->trail,
                       event->modifiers().testFlag(Qt::ControlModifier));
    update();
}

void FigureWidget::mouseDoubleClickEvent(QMouseEvent *event)
{
    const Hotspot *hotspot = m_frame.map.hotspotAt(event->position());
    if (hotspot && !hotspot->kind.empty()) {
        Q_EMIT hotspotClicked(*hotspot, true);
    } else if (const auto viewport = movableViewportAt(event->position())) {
        m_cameras.erase(viewport->cameraName);
        redraw(false);
    }
}

void FigureWidget::wheelEvent(QWheelEvent *event)
{
    const auto viewport = movableViewportAt(event->position());
    if (!viewport)
        return;
    Camera camera = viewport->camera;
    camera.zoom = std::clamp(camera.zoom * std::pow(1.0015, event->angleDelta().y()), 0.2, 1e3);
    // The point under the pointer stays there.
    const Projector zoomed(camera, viewport->area, viewport->stretches);
    camera.pan +=
        zoomed.inUnits(event->position() - zoomed(viewport->projector().at(event->position())));
    m_cameras[viewport->cameraName] = camera;
    setCard({});
    redraw(true);
}

void FigureWidget::hover(const QPointF &pixel)
{
    const Hotspot *hotspot = m_frame.map.hotspotAt(pixel);
    const Viewport *viewport = m_frame.map.viewportAt(pixel);
    setCard({pixel, hotspot ? hotspot->tip : QStringList()});
    if (hotspot && !hotspot->kind.empty())
        setCursor(Qt::PointingHandCursor);
    else
        setCursor(viewport && m_lasso == Lasso::Always ? Qt::CrossCursor : Qt::ArrowCursor);
    if (viewport && !hotspot)
        Q_EMIT hovered(*viewport, pixel);
}

void FigureWidget::moveCamera(const Drag &drag)
{
    constexpr double radiansPerPixel = 0.01;
    constexpr double quarterTurn = std::numbers::pi / 2;
    const QPointF travel = drag.trail.back() - drag.trail.front();
    Camera camera = drag.viewport.camera;
    if (drag.kind == Drag::Kind::Turn) {
        camera.yaw += radiansPerPixel * travel.x();
        camera.pitch =
            std::clamp(camera.pitch + radiansPerPixel * travel.y(), -quarterTurn, quarterTurn);
    } else {
        camera.pan += drag.viewport.projector().inUnits(travel);
    }
    m_cameras[drag.viewport.cameraName] = camera;
    redraw(true);
}

} // namespace shiftlab
