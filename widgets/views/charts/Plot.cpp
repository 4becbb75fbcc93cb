#include "widgets/views/charts/Plot.h"

namespace shiftlab {

Plot::Plot(const QRectF &area) : m_area(area.toAlignedRect()), m_projector({}, m_area) {}

void Plot::fill(const QRectF &pixels, const QColor &colour)
{
    const Point first = at(pixels.topLeft());
    const Point last = at(pixels.bottomRight());
    m_scene.patches.push_back(
        {{QPointF(first.x(), first.y()), QPointF(last.x(), last.y())}, colour});
}

void Plot::rule(const QPointF &from, const QPointF &to, const QColor &colour)
{
    fill(QRect(from.toPoint(), to.toPoint()).normalized(), colour);
}

void Plot::line(const QPolygonF &pixels, const QColor &colour, float width, Dash dash)
{
    if (pixels.size() < 2)
        return;
    const std::array<double, 2> lengths = dashLengths(dash);
    Lines lines{colour, width, {{at(pixels.front())}}};
    bool inked = true;
    double left = lengths[0]; // Of this dash or gap.
    for (qsizetype i = 1; i < pixels.size(); ++i) {
        QLineF rest(pixels[i - 1], pixels[i]);
        while (rest.length() > left) {
            rest.setP1(rest.pointAt(left / rest.length()));
            (inked ? lines.paths.back() : lines.paths.emplace_back()).push_back(at(rest.p1()));
            inked = !inked;
            left = lengths[inked ? 0 : 1];
        }
        left -= rest.length();
        if (inked)
            lines.paths.back().push_back(at(rest.p2()));
    }
    m_scene.lines.push_back(std::move(lines));
}

void Plot::draw(Canvas &canvas)
{
    canvas.draw({std::make_shared<const Scene>(std::move(m_scene)), m_area});
}

} // namespace shiftlab
