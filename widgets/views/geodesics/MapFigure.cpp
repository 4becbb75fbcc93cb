#include "widgets/views/geodesics/MapFigure.h"

#include "core/embed/Alignment.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/charts/BarChart.h"
#include "widgets/views/charts/HeatMap.h"
#include "widgets/views/charts/Legend.h"
#include "widgets/views/charts/ScatterPlot.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/geodesics/PathsFigure.h"

namespace shiftlab {
namespace {

constexpr float domainMarkerSize = 15;
constexpr float classMarkerSize = 7;

/// Moves markers apart until none covers another. The first `domainCount` are the large ones.
void spreadOut(std::vector<QPointF> &pixels, std::size_t domainCount)
{
    constexpr int mostRounds = 80;
    const auto radiusOf = [&](std::size_t i) {
        return 1 + (i < domainCount ? cornerReach * domainMarkerSize : classMarkerSize) / 2.0;
    };
    bool isCrowded = true;
    for (int round = 0; isCrowded && round < mostRounds; ++round) {
        isCrowded = false;
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const QPointF between = pixels[i] - pixels[j];
                const double distance = std::sqrt(QPointF::dotProduct(between, between));
                const double overlap = radiusOf(i) + radiusOf(j) - distance;
                if (overlap < 0.5)
                    continue;
                isCrowded = true;
                const QPointF push =
                    overlap
                    * (distance > 1e-6 ? between / distance : QPointF(std::cos(i), std::sin(i)));
                // A class gives way to a domain.
                const double share = i >= domainCount && j < domainCount ? 1 : 0.5;
                pixels[i] += share * push;
                pixels[j] -= (1 - share) * push;
            }
        }
    }
}

void drawMap(Canvas &canvas, const QRectF &area, const DomainMap &map)
{
    const FigureStyle &style = canvas.style();
    const Matrix fitted = fittedToView(map.coordinates);
    const RowVector reach = fitted.cwiseAbs().colwise().maxCoeff().cwiseMax(0.05);
    const double zoom = 0.86 * std::min(area.width() / reach[0], area.height() / reach[1])
                        / std::max(1.0, std::min(area.width(), area.height()));
    ScatterPlot plot{.cameraName = "map", .initialCamera = {.zoom = std::max(zoom, 0.2)}};
    const Projector project(canvas.camera(plot.cameraName, plot.initialCamera), area.toRect());
    const auto truePlaceOf = [&](Index i) {
        return Point(float(fitted(i, 0)), float(fitted(i, 1)), 0);
    };
    std::vector<QPointF> pixels(fitted.rows());
    for (Index i = 0; i < fitted.rows(); ++i)
        pixels[i] = project(truePlaceOf(i));
    spreadOut(pixels, map.domains.size());

    Markers classes{Shape::Circle, classMarkerSize, true};
    Markers domains{Shape::Diamond, domainMarkerSize, true};
    Lines tethers{style.ink(0.5), 1};
    for (Index i = 0; i < fitted.rows(); ++i) {
        const Point position = project.at(pixels[i]);
        const QColor colour = style.series(map.domainOf[i]);
        const QString domain = qs(map.domains[map.domainOf[i]]);
        const bool isDomain = i < std::ssize(map.domains);
        (isDomain ? domains : classes).add(position, colour);
        tethers.paths.push_back({truePlaceOf(i), position});
        plot.labels.push_back(
            {position,
             isDomain ? domain : qs(map.classOf[i]),
             isDomain ? colour : QColor(),
             {domain, isDomain ? QObject::tr("The whole domain")
                               : QObject::tr("Class: %1").arg(qs(map.classOf[i]))}});
    }
    std::erase_if(tethers.paths, [&](const Polyline &path) {
        return (path[0] - path[1]).norm() * project.pixelsPerUnit() < 2;
    });
    Scene scene{.markers = {classes, domains}};
    if (!tethers.paths.empty())
        scene.lines.push_back(tethers);
    plot.scene = std::make_shared<const Scene>(std::move(scene));
    plot(canvas, area);
}

BarChart distanceChart(const DomainMap &map, Index target, SpdMetric metric,
                       const FigureStyle &style)
{
    BarChart chart{.title = QObject::tr("Distance to %1").arg(qs(map.domains[target])),
                   .valueLabel = titleOf(metric)};
    for (Index domain = 0; domain < std::ssize(map.domains); ++domain) {
        const double distance = map.distances(domain, target);
        if (domain != target)
            chart.bars.push_back({qs(map.domains[domain]),
                                  distance,
                                  formatNumber(distance, 3),
                                  style.series(int(domain)),
                                  {formatNumber(distance, 6)}});
    }
    std::ranges::stable_sort(chart.bars, {}, &Bar::value);
    return chart;
}

HeatMap distanceMatrix(const DomainMap &map)
{
    HeatMap matrix{.title = QObject::tr("Between domains"), .square = true};
    for (const std::string &domain : map.domains)
        matrix.rows << qs(domain);
    matrix.columns = matrix.rows;
    const double largest = std::max(map.distances.maxCoeff(), 1e-300);
    for (int row = 0; row < matrix.rows.size(); ++row) {
        for (int column = 0; column < matrix.rows.size(); ++column) {
            const double distance = map.distances(row, column);
            if (row != column) {
                matrix.cells.push_back(
                    {row,
                     column,
                     distance / largest,
                     formatNumber(distance, 3),
                     {formatNumber(distance, 6), matrix.rows[row], matrix.rows[column]}});
            }
        }
    }
    return matrix;
}

DataTable mapTable(const DomainMap &map)
{
    DataTable table{{"domain", "class", "x", "y"}};
    for (const std::string &domain : map.domains)
        table[0].push_back("distance to " + domain);
    for (Index i = 0; i < map.coordinates.rows(); ++i) {
        Strings cells{map.domains[map.domainOf[i]], map.classOf[i],
                      formatReal(map.coordinates(i, 0)), formatReal(map.coordinates(i, 1))};
        for (Index other = 0; other < map.distances.cols(); ++other)
            cells.push_back(i < map.distances.rows() ? formatReal(map.distances(i, other)) : "");
        table.push_back(std::move(cells));
    }
    return table;
}

} // namespace

Content mapContent(const std::shared_ptr<const DomainMap> &map, const std::string &target,
                   SpdMetric metric, const QString &caption)
{
    const FigureStyle style = FigureStyle::current();
    std::vector<LegendEntry> legend;
    legend.reserve(map->domains.size() + 1);
    for (int domain = 0; domain < std::ssize(map->domains); ++domain)
        legend.push_back({qs(map->domains[domain]), style.series(domain), Shape::Diamond});
    if (map->classOf.size() > map->domains.size())
        legend.push_back({QObject::tr("One class"), style.ink(0.4), Shape::Circle});
    std::optional<BarChart> bars;
    const Index place = std::ranges::find(map->domains, target) - map->domains.begin();
    if (map->domains.size() > 1 && place < std::ssize(map->domains))
        bars = distanceChart(*map, place, metric, style);
    const QString shares =
        QObject::tr(" Covariances are taken on %1 principal axes, with %2 of the variance; the "
                    "plane keeps %3 of the variance of their distances. Markers that would overlap "
                    "are moved apart.")
            .arg(QString::number(map->axisCount), formatPercent(100 * map->axesShare),
                 formatPercent(100 * map->mapShare));

    const Figure figure = [map, matrix = distanceMatrix(*map), bars, legend, metric,
                           caption = caption + shares](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        takeLegend(canvas, area, legend);
        takeBottom(area, 6);
        auto [plane, rest] = bars ? splitInTwo(area, 0.6) : std::pair(area, area);
        area = rest;
        canvas.takeTitle(plane, QObject::tr("%1 distances in a plane").arg(titleOf(metric)));
        drawMap(canvas, plane, *map);
        if (bars && bars->bars.size() > 1)
            matrix(canvas, takeBottom(area, 0.58 * area.height()));
        if (bars)
            (*bars)(canvas, area);
    };
    return {figure, [map] { return mapTable(*map); }, {}, {2, 1.1, 252, lengthOf(legend)}};
}

} // namespace shiftlab
