#include "widgets/views/geodesics/Cone.h"

#include "widgets/views/charts/Legend.h"
#include "widgets/views/charts/ScatterPlot.h"
#include "widgets/views/geodesics/PathsFigure.h"

#include <Eigen/Geometry>

#include <numbers>
#include <ranges>

namespace shiftlab {
namespace {

using Curve3d = std::vector<Eigen::Vector3d>;

/// The matrix [a b; b c] as ((a - c) / 2, (a + c) / 2, b). The second coordinate is its level.
Eigen::Vector3d conePoint(const Eigen::Matrix3d &m)
{
    return {(m(0, 0) - m(1, 1)) / 2, (m(0, 0) + m(1, 1)) / 2, m(0, 1)};
}

/// At each level, the singular matrices form a circle with that level as its radius.
Eigen::Vector3d onWall(double level, double turns)
{
    const double angle = 2 * std::numbers::pi * turns;
    return level * Eigen::Vector3d(std::cos(angle), 1, std::sin(angle));
}

/// Each geodesic between the two 2 x 2 covariances, then each domain's path in training.
std::vector<Curve3d> curvesOf(const ShownGeodesics &paths)
{
    std::vector<Curve3d> curves;
    for (std::size_t geodesic = 0; geodesic < geodesicMetrics.size(); ++geodesic) {
        Curve3d &curve = curves.emplace_back();
        for (const double t : paths.stops)
            curve.push_back(conePoint(paths.pointAt(geodesic, t, 2)));
    }
    for (const Index side : {0, 1}) {
        Curve3d &curve = curves.emplace_back();
        for (Index row = 0; row < paths.training.rows(); ++row)
            curve.push_back(conePoint(paths.trainingBlock(row, side)));
    }
    return curves;
}

/// The ball that the scene shows. It is fitted to the paths, and not to the cone, whose apex and
/// wall may be far from them.
struct ShownBall
{
    explicit ShownBall(const std::vector<Curve3d> &curves)
    {
        Eigen::AlignedBox3d box;
        for (const Eigen::Vector3d &point : curves | std::views::join)
            box.extend(point);
        centre = box.center();
        // The lower bound keeps paths that are a single point from filling the scene with rounding.
        radius = std::max(0.65 * box.diagonal().stableNorm(), 0.02 * centre.y());
    }

    Point operator()(const Eigen::Vector3d &point) const
    {
        return ((point - centre) / radius).cast<float>();
    }

    Polyline operator()(const Curve3d &curve) const
    {
        Polyline line;
        for (const Eigen::Vector3d &point : curve)
            line.push_back((*this)(point));
        return line;
    }

    Eigen::Vector3d centre;
    double radius = 1;
};

/// Adds those stretches of the curve, for s from 0 to 1, that lie in or near the frame.
void addNearParts(Lines &lines, const ShownBall &frame,
                  const std::function<Eigen::Vector3d(double)> &curve)
{
    constexpr int segments = 240;
    constexpr float reach = 1.8F;
    Polyline part;
    for (int i = 0; i <= segments; ++i) {
        const Point point = frame(curve(double(i) / segments));
        const bool isNear = point.norm() < reach;
        if (isNear)
            part.push_back(point);
        if (isNear && i < segments)
            continue;
        if (part.size() > 1)
            lines.paths.push_back(part);
        part.clear();
    }
}

/// The cone's wall and axis over the levels that the frame holds.
void addCone(Scene &scene, std::vector<PointLabel> &labels, const ShownBall &frame,
             const FigureStyle &style)
{
    constexpr int rings = 5;
    constexpr int ribs = 16;
    const double low = std::max(0.0, frame.centre.y() - 0.8 * frame.radius);
    const double high = frame.centre.y() + 0.2 * frame.radius;
    Lines wall{style.ink(0.16), 0.8F};
    Lines rim{style.ink(0.45), 1};
    for (int ring = 0; ring <= rings; ++ring) {
        const double level = std::lerp(low, high, double(ring) / rings);
        addNearParts(ring == rings ? rim : wall, frame, [&](double s) { return onWall(level, s); });
    }
    for (int rib = 0; rib < ribs; ++rib) {
        addNearParts(wall, frame,
                     [&](double s) { return onWall(std::lerp(low, high, s), double(rib) / ribs); });
    }
    const auto onAxis = [&](double s) { return Eigen::Vector3d(0, std::lerp(low, high, s), 0); };
    addNearParts(rim, frame, onAxis);
    for (const Lines &lines : {wall, rim}) {
        if (!lines.paths.empty())
            scene.lines.push_back(lines);
    }

    if (low == 0)
        labels.push_back({.position = frame(onAxis(0)), .text = "0"});
    labels.push_back({.position = frame(onAxis(1)), .text = QObject::tr("isotropic")});
    labels.push_back(
        {.position = frame(onWall(std::lerp(low, high, 0.4), 0)), .text = QObject::tr("singular")});
}

} // namespace

void drawCone(Canvas &canvas, QRectF area, const ShownGeodesics &paths, double t)
{
    const FigureStyle &style = canvas.style();
    const std::vector<Curve3d> curves = curvesOf(paths);
    const ShownBall frame(curves);
    Scene scene;
    std::vector<LegendEntry> legend;
    std::vector<PointLabel> labels;
    addCone(scene, labels, frame, style);

    for (int geodesic = 0; geodesic < std::ssize(geodesicMetrics); ++geodesic) {
        // Each is thinner than the last, so that paths and dots which coincide all show.
        scene.lines.push_back(
            {style.series(geodesic), 6.0F - 1.55F * float(geodesic), {frame(curves[geodesic])}});
        scene.markers.emplace_back(Shape::Circle, 15.0F - 3.2F * float(geodesic), true, true)
            .add(frame(conePoint(paths.pointAt(geodesic, t, 2))), style.series(geodesic));
        legend.push_back({titleOf(geodesicMetrics[geodesic]), style.series(geodesic)});
    }

    for (const Index side : {0, 1}) {
        const QColor colour = side == 0 ? style.source : style.target;
        const QString name = side == 0 ? QObject::tr("Source") : QObject::tr("Target");
        const Point end = frame(side == 0 ? curves[0].front() : curves[0].back());
        scene.markers.emplace_back(side == 0 ? Shape::Circle : Shape::Triangle, 11, true)
            .add(end, colour);
        labels.insert(labels.begin(), {end, name, colour});
        if (paths.training.rows() == 0)
            continue;
        Markers steps{Shape::Diamond, 4};
        for (const Point &step : frame(curves[geodesicMetrics.size() + side]))
            steps.add(step, colour);
        scene.lines.push_back({colour, 1, {steps.positions}});
        labels.push_back({.position = steps.positions.front(), .text = QObject::tr("start")});
        scene.markers.push_back(std::move(steps));
        legend.push_back({QObject::tr("%1 in training").arg(name), colour, Shape::Diamond});
    }

    canvas.takeTitle(area, QObject::tr("The cone of 2 × 2 SPD matrices"));
    takeLegend(canvas, area, legend);
    takeBottom(area, 4);
    ScatterPlot{.scene = std::make_shared<const Scene>(std::move(scene)),
                .labels = labels,
                .cameraName = "cone",
                .initialCamera = {.yaw = -0.3, .pitch = 0.3, .zoom = 1},
                .turns = true}(canvas, area);
}

} // namespace shiftlab
