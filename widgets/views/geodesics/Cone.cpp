#include "widgets/views/geodesics/Cone.h"

#include "widgets/views/charts/Legend.h"
#include "widgets/views/charts/ScatterPlot.h"
#include "widgets/views/geodesics/PathsFigure.h"

#include <numbers>

namespace shiftlab {
namespace {

// In the scene. The cone is as wide as it is high.
constexpr float height = 0.95F;
constexpr float apex = -0.62F;

Point onWall(float level, double turns)
{
    const double angle = 2 * std::numbers::pi * turns;
    return {level * float(std::cos(angle)), apex + level, level * float(std::sin(angle))};
}

std::vector<Lines> wireCone(const FigureStyle &style)
{
    constexpr int rings = 5;
    constexpr int ribs = 16;
    constexpr int segments = 96;
    Lines wall{style.ink(0.16), 0.8F};
    Lines rim{style.ink(0.45), 1};
    for (int ring = 1; ring <= rings; ++ring) {
        Polyline &circle = (ring == rings ? rim : wall).paths.emplace_back();
        for (int i = 0; i <= segments; ++i)
            circle.push_back(onWall(height * float(ring) / rings, double(i) / segments));
    }
    for (int rib = 0; rib < ribs; ++rib)
        wall.paths.push_back({onWall(0, 0), onWall(height, double(rib) / ribs)});
    rim.paths.push_back({onWall(0, 0), {0, apex + height, 0}}); // The multiples of the identity.
    return {wall, rim};
}

/// The largest (a + c) / 2 on any path.
double highestLevel(const ShownGeodesics &paths)
{
    double level = 0;
    const auto reach = [&](const Eigen::Matrix3d &m) {
        level = std::max(level, (m(0, 0) + m(1, 1)) / 2);
    };
    for (std::size_t geodesic = 0; geodesic < geodesicMetrics.size(); ++geodesic) {
        for (const double t : paths.stops)
            reach(paths.blockAt(geodesic, t));
    }
    for (Index row = 0; row < paths.training.rows(); ++row) {
        reach(paths.trainingBlock(row, 0));
        reach(paths.trainingBlock(row, 1));
    }
    return level;
}

} // namespace

void drawCone(Canvas &canvas, QRectF area, const ShownGeodesics &paths, double t)
{
    const FigureStyle &style = canvas.style();
    const double scale = 0.92 * height / highestLevel(paths);
    const auto place = [&](const Eigen::Matrix3d &block) -> Point {
        const Eigen::Matrix3f m = (scale * block).cast<float>();
        return {(m(0, 0) - m(1, 1)) / 2, apex + (m(0, 0) + m(1, 1)) / 2, m(0, 1)};
    };
    Scene scene{.lines = wireCone(style)};
    std::vector<LegendEntry> legend;
    std::vector<PointLabel> labels;

    Markers moving{Shape::Circle, 8, true};
    for (int geodesic = 0; geodesic < std::ssize(geodesicMetrics); ++geodesic) {
        Polyline path;
        for (const double stop : paths.stops)
            path.push_back(place(paths.blockAt(geodesic, stop)));
        // Each is thinner than the last, so that paths which coincide all show.
        scene.lines.push_back({style.series(geodesic), 4.5F - 1.1F * float(geodesic), {path}});
        moving.add(place(paths.blockAt(geodesic, t)), style.series(geodesic));
        legend.push_back({titleOf(geodesicMetrics[geodesic]), style.series(geodesic)});
    }
    scene.markers.push_back(moving);

    for (const Index side : {0, 1}) {
        const QColor colour = side == 0 ? style.source : style.target;
        const QString name = side == 0 ? QObject::tr("Source") : QObject::tr("Target");
        const Point end = place(paths.blockAt(0, double(side)));
        scene.markers.emplace_back(side == 0 ? Shape::Circle : Shape::Triangle, 11, true)
            .add(end, colour);
        labels.insert(labels.begin(), {end, name, colour});
        if (paths.training.rows() == 0)
            continue;
        Markers steps{Shape::Diamond, 4};
        for (Index row = 0; row < paths.training.rows(); ++row)
            steps.add(place(paths.trainingBlock(row, side)), colour);
        scene.lines.push_back({colour, 1, {steps.positions}});
        labels.push_back({.position = steps.positions.front(), .text = QObject::tr("start")});
        scene.markers.push_back(std::move(steps));
        legend.push_back({QObject::tr("%1 in training").arg(name), colour, Shape::Diamond});
    }
    labels.push_back({.position = onWall(0, 0), .text = "0"});
    labels.push_back({.position = {0, apex + height, 0}, .text = QObject::tr("isotropic")});
    labels.push_back({.position = onWall(height, 0.7), .text = QObject::tr("singular")});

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
