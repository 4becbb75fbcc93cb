#pragma once

#include "widgets/views/charts/Legend.h"

namespace shiftlab {

/// Builds a flat scene from the pixels of an area of the figure.
class Plot
{
public:
    explicit Plot(const QRectF &area);

    Point at(const QPointF &pixel) const { return m_projector.at(pixel); }
    double pixelsPerUnit() const { return m_projector.pixelsPerUnit(); }
    Scene &scene() { return m_scene; }

    void fill(const QRectF &pixels, const QColor &colour);

    /// A crisp line one pixel wide, across or down.
    void rule(const QPointF &from, const QPointF &to, const QColor &colour);
    void line(const QPolygonF &pixels, const QColor &colour, float width, Dash dash = Dash::Solid);

    void draw(Canvas &canvas);

private:
    QRectF m_area;
    Projector m_projector;
    Scene m_scene;
};

} // namespace shiftlab
