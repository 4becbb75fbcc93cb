#include "widgets/views/figure/ScenePainter.h"

#include "widgets/views/figure/FigureStyle.h"

#include <QPainter>

#include <numbers>

namespace shiftlab {
namespace {

void paintLines(QPainter &painter, const Lines &lines, const Projector &project)
{
    painter.setPen(QPen(lines.colour, lines.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    for (const Polyline &path : lines.paths) {
        QPolygonF pixels;
        for (const Point &point : path)
            pixels << project(point);
        painter.drawPolyline(pixels);
    }
}

/// Its outline is the ellipse of the upper left 2 x 2 block of A A'.
void paintEllipsoid(QPainter &painter, const Ellipsoid &ellipsoid, const Projector &project)
{
    const Eigen::Matrix3f shape = ellipsoid.axes * ellipsoid.axes.transpose();
    const double xx = std::sqrt(shape(0, 0));
    const double yx = shape(1, 0) / xx;
    const double yy = std::sqrt(std::max(shape(1, 1) - yx * yx, 1e-12));
    const double scale = project.pixelsPerUnit();
    const QPointF centre = project(ellipsoid.centre);

    QRadialGradient light({0, 0}, 1, {-0.3, 0.35});
    light.setStops({{0, mixed(ellipsoid.colour, Qt::white, 0.4)},
                    {0.6, ellipsoid.colour},
                    {1, mixed(ellipsoid.colour, Qt::black, 0.35)}});
    painter.save();
    painter.setTransform({scale * xx, -scale * yx, 0, -scale * yy, centre.x(), centre.y()}, true);
    painter.setPen(Qt::NoPen);
    painter.setBrush(light);
    painter.drawEllipse(QPointF(), 1.0, 1.0);
    painter.restore();
    paintLines(painter, ellipsoid.visibleRings(Point::UnitZ()), project);
}

void paintMarkers(QPainter &painter, const Viewport &viewport, std::size_t stride)
{
    struct Placed
    {
        float depth;
        const Markers *group;
        std::size_t index;
    };
    const Projector project = viewport.projector();
    std::vector<Placed> all;
    for (const Markers &group : viewport.scene->markers) {
        for (std::size_t i = 0; i < group.positions.size(); i += stride) {
            if (viewport.area.contains(project(group.positions[i])))
                all.push_back(
                    {group.behind ? -1e9F : project.depth(group.positions[i]), &group, i});
        }
    }
    std::ranges::stable_sort(all, {}, &Placed::depth);
    for (const auto &[depth, group, i] : all) {
        paintMarker(painter, project(group->positions[i]), group->shape, group->size,
                    QColor::fromRgba(group->colours[i]), group->rimmed);
    }
}

} // namespace

void paintMarker(QPainter &painter, const QPointF &centre, Shape shape, double size,
                 const QColor &colour, bool rimmed)
{
    const QColor rim = translucent(mixed(Qt::black, colour, rimShade), colour.alphaF());
    painter.setPen(rimmed ? QPen(rim, 0.7, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin) : Qt::NoPen);
    painter.setBrush(colour);
    const double radius = size / 2 - (rimmed ? 0.35 : 0);
    if (shape == Shape::Circle) {
        painter.drawEllipse(centre, radius, radius);
        return;
    }
    const int sides = shape == Shape::Triangle ? 3 : 4;
    std::array<QPointF, 4> corners;
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        corners[i] = centre + cornerReach * radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    painter.drawPolygon(corners.data(), sides);
}

void paintScene(QPainter &painter, const Viewport &viewport, std::size_t stride)
{
    const Projector project = viewport.projector();
    const auto pixel = [&](const QPointF &p) { return project({float(p.x()), float(p.y()), 0}); };
    painter.save();
    painter.setClipRect(viewport.area);
    for (const auto &[area, colour] : viewport.scene->patches)
        painter.fillRect(QRectF(pixel(area.topLeft()), pixel(area.bottomRight())).normalized(),
                         colour);
    for (const Ellipsoid &ellipsoid : viewport.scene->ellipsoids)
        paintEllipsoid(painter, ellipsoid, project);
    for (const Lines &lines : viewport.scene->lines)
        paintLines(painter, lines, project);
    paintMarkers(painter, viewport, stride);
    painter.restore();
}

} // namespace shiftlab
