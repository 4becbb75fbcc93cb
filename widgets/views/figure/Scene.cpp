#include "widgets/views/figure/Scene.h"

#include "widgets/views/figure/FigureStyle.h"

#include <QPainter>

#include <numbers>

namespace shiftlab {

void Markers::add(const Point &position, const QColor &colour)
{
    positions.push_back(position);
    colours.push_back(colour.rgba());
}

Lines Ellipsoid::visibleRings(const Point &toViewer) const
{
    // The point A u has the normal A^-T u, and A^-1 = diag(1 / |a_i|^2) A'.
    const Point facing =
        (axes.transpose() * toViewer).cwiseQuotient(axes.colwise().squaredNorm().transpose());
    Lines rings{mixed(colour, Qt::black, 0.45), 0.7F};
    constexpr int segments = 24;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const float front = std::atan2(facing[j], facing[i]);
        Polyline &ring = rings.paths.emplace_back();
        for (int step = 0; step <= segments; ++step) {
            const float angle = front + std::numbers::pi_v<float> * (float(step) / segments - 0.5F);
            ring.emplace_back(centre + axes.col(i) * std::cos(angle) + axes.col(j) * std::sin(angle)
                              + 0.05F * toViewer);
        }
    }
    return rings;
}

std::size_t Scene::markerCount() const
{
    std::size_t count = 0;
    for (const Markers &group : markers)
        count += group.positions.size();
    return count;
}

Eigen::Matrix3f Camera::rotation() const
{
    const Eigen::Matrix3d turn{
        {std::cos(yaw), 0, std::sin(yaw)}, {0, 1, 0}, {-std::sin(yaw), 0, std::cos(yaw)}};
    const Eigen::Matrix3d tilt{
        {1, 0, 0}, {0, std::cos(pitch), -std::sin(pitch)}, {0, std::sin(pitch), std::cos(pitch)}};
    return (tilt * turn).cast<float>();
}

Projector::Projector(const Camera &camera, const QRectF &area, bool stretches)
    : m_rotation(camera.rotation()),
      m_scale(camera.zoom / 2
              * area.size()
                    .boundedTo(stretches ? area.size() : area.size().transposed())
                    .expandedTo({1, 1})),
      m_origin(area.center()
               + QPointF(m_scale.width() * camera.pan.x(), -m_scale.height() * camera.pan.y()))
{
}

Point Projector::at(const QPointF &pixel) const
{
    const QPointF offset = inUnits(pixel - m_origin);
    return m_rotation.transpose() * Point(float(offset.x()), float(offset.y()), 0);
}

std::optional<int> Viewport::pick(const QPointF &pixel) const
{
    const Projector project = projector();
    constexpr double reach = 9;
    double closest = reach * reach;
    std::optional<int> found;
    for (const Markers &group : scene->markers) {
        for (std::size_t i = 0; i < group.ids.size(); ++i) {
            const QPointF gap = project(group.positions[i]) - pixel;
            if (const double squared = QPointF::dotProduct(gap, gap); squared <= closest) {
                closest = squared;
                found = group.ids[i];
            }
        }
    }
    return found;
}

std::vector<int> Viewport::pickWithin(const QPolygonF &outline) const
{
    // A mask answers for each point at once, however long the outline is.
    QImage mask(area.size().toSize(), QImage::Format_Alpha8);
    mask.fill(0);
    QPainter painter(&mask);
    painter.setBrush(Qt::black);
    painter.drawPolygon(outline.translated(-area.topLeft()), Qt::WindingFill);
    painter.end();

    const Projector project = projector();
    std::vector<int> found;
    for (const Markers &group : scene->markers) {
        for (std::size_t i = 0; i < group.ids.size(); ++i) {
            const QPoint pixel = (project(group.positions[i]) - area.topLeft()).toPoint();
            if (mask.valid(pixel) && mask.constScanLine(pixel.y())[pixel.x()] != 0)
                found.push_back(group.ids[i]);
        }
    }
    std::ranges::sort(found);
    return found;
}

std::optional<QPointF> Viewport::pixelOf(int markerId) const
{
    for (const Markers &group : scene->markers) {
        const auto found = std::ranges::find(group.ids, markerId);
        if (found != group.ids.end())
            return projector()(group.positions[found - group.ids.begin()]);
    }
    return std::nullopt;
}

} // namespace shiftlab
