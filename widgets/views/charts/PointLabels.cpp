#include "widgets/views/charts/PointLabels.h"

#include <numbers>

namespace shiftlab {

namespace {

constexpr double labelHeight = 15;

/// Which parts of a viewport are covered, in small square cells.
class Occupancy
{
public:
    explicit Occupancy(const Viewport &viewport)
        : m_area(viewport.area),
          m_cells(Cells::Zero(int(m_area.height() / side) + 1, int(m_area.width() / side) + 1))
    {
        constexpr std::size_t mostMarkers = 8000;
        const Projector project = viewport.projector();
        const std::size_t stride = 1 + viewport.scene->markerCount() / mostMarkers;
        for (const Markers &group : viewport.scene->markers) {
            const QPointF reach(group.size / 2, group.size / 2);
            for (std::size_t i = 0; i < group.positions.size(); i += stride)
                cover({project(group.positions[i]) - reach, project(group.positions[i]) + reach});
        }
    }

    void cover(const QRectF &pixels)
    {
        if (m_area.intersects(pixels))
            cellsUnder(pixels & m_area).setConstant(true);
    }

    bool isFree(const QRectF &pixels)
    {
        return m_area.adjusted(2, 2, -2, -2).contains(pixels) && !cellsUnder(pixels).any();
    }

private:
    using Cells = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;
    static constexpr double side = 2;

    Eigen::Block<Cells> cellsUnder(const QRectF &pixels)
    {
        const QPointF first = (pixels.topLeft() - m_area.topLeft()) / side;
        const QPointF last = (pixels.bottomRight() - m_area.topLeft()) / side;
        return m_cells.block(int(first.y()), int(first.x()), int(last.y()) - int(first.y()) + 1,
                             int(last.x()) - int(first.x()) + 1);
    }

    QRectF m_area;
    Cells m_cells;
};

/// Ring by ring around the pixel, starting in the direction that leads out of the crowd.
std::optional<QRectF> freePlaceFor(Occupancy &occupancy, const QSizeF &size, const QPointF &pixel,
                                   const QPointF &outward, double reach)
{
    constexpr int directions = 16;
    constexpr int ringGap = 5;
    const double first = std::atan2(outward.y(), outward.x());
    for (int distance = 3; distance <= reach; distance += ringGap) {
        for (int i = 0; i < directions; ++i) {
            const int steps = (i % 2 == 0 ? i : -i - 1) / 2;
            const double angle = first + 2 * std::numbers::pi * steps / directions;
            QRectF place({}, size);
            place.moveCenter(pixel
                             + QPointF(std::cos(angle) * (distance + size.width() / 2),
                                       std::sin(angle) * (distance + size.height() / 2)));
            if (occupancy.isFree(place))
                return place;
        }
    }
    return std::nullopt;
}

} // namespace

void drawPointLabels(Canvas &canvas, const Viewport &viewport,
                     const std::vector<PointLabel> &labels)
{
    if (labels.empty() || viewport.area.isEmpty())
        return;
    const Projector project = viewport.projector();
    const FigureStyle &style = canvas.style();
    QPainter &painter = canvas.painter();
    const auto letteringOf = [&](const PointLabel &label) {
        return Lettering{Qt::AlignHCenter, label.colour.isValid() ? style.text : style.quiet(),
                         false, 11};
    };

    Occupancy occupancy(viewport);
    std::vector<std::pair<const PointLabel *, QRectF>> placed;
    for (const PointLabel &label : labels) {
        const QPointF pixel = project(label.position);
        if (!viewport.area.contains(pixel))
            continue;
        if (!label.tip.isEmpty())
            canvas.map().hotspots.push_back({{pixel - QPointF(6, 6), QSizeF(12, 12)}, label.tip});
        const bool isFramed = label.colour.isValid();
        const QSizeF size(std::min(canvas.widthOf(label.text, letteringOf(label)), 150.0)
                              + (isFramed ? 7 : 0),
                          labelHeight - (isFramed ? 0 : 3));
        const double reach =
            isFramed ? 0.5 * std::min(viewport.area.width(), viewport.area.height()) : 10;
        const auto place =
            freePlaceFor(occupancy, size, pixel, pixel - viewport.area.center(), reach);
        if (!place)
            continue;
        occupancy.cover(*place);
        placed.emplace_back(&label, *place);
        if (isFramed) {
            painter.setPen(QPen(translucent(style.text, 0.6), 0.7));
            painter.drawLine(pixel, place->center());
        }
    }
    for (const auto &[label, place] : placed) {
        if (label->colour.isValid()) {
            painter.setPen(QPen(label->colour, 1.3));
            painter.setBrush(style.background);
            painter.drawRoundedRect(place.adjusted(0.7, 0.7, -0.7, -0.7), 4, 4);
        }
        canvas.text(place, label->text, letteringOf(*label));
    }
}

} // namespace shiftlab
