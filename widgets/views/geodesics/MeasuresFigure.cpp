#include "widgets/views/geodesics/MeasuresFigure.h"

#include "widgets/views/charts/LineChart.h"
#include "widgets/views/charts/TextTable.h"
#include "widgets/views/geodesics/PathsFigure.h"

namespace shiftlab {
namespace {

std::vector<double> valuesOf(const Vector &vector)
{
    return {vector.begin(), vector.end()};
}

LineChart determinantChart(const ShownGeodesics &paths, double t, const FigureStyle &style)
{
    LineChart chart{.title = QObject::tr("Log-determinant along each geodesic"),
                    .x = {"t"},
                    .y = {"log det"},
                    .cursor = t};
    for (int geodesic = 0; geodesic < std::ssize(geodesicMetrics); ++geodesic) {
        const SpdMetric metric = geodesicMetrics[geodesic];
        // The affine-invariant line lies exactly on the log-Euclidean one.
        chart.series.push_back({titleOf(metric), style.series(geodesic),
                                metric == SpdMetric::AffineInvariant ? Dash::Long : Dash::Solid,
                                valuesOf(paths.stops),
                                valuesOf(paths.logDeterminants.col(geodesic))});
    }
    return chart;
}

LineChart spectraChart(const SpdDistances &distances, const FigureStyle &style)
{
    const Index width = distances.firstSpectrum.size();
    const std::vector<double> ranks = valuesOf(Vector::LinSpaced(width, 1, double(width)));
    return {QObject::tr("Eigenvalue spectra"),
            {.label = QObject::tr("rank"), .whole = true},
            {.label = QObject::tr("eigenvalue"), .logarithmic = true},
            {{QObject::tr("Source"), style.source, Dash::Solid, ranks,
              valuesOf(distances.firstSpectrum)},
             {QObject::tr("Target"), style.target, Dash::Long, ranks,
              valuesOf(distances.secondSpectrum)}}};
}

TextTable distanceTable(const std::vector<GapRow> &rows, std::size_t chosen)
{
    TextTable table{.headers = {QObject::tr("Space"), QObject::tr("Width"), QObject::tr("Ranks")},
                    .markedRow = chosen};
    for (const SpdMetric metric : allValues<SpdMetric>())
        table.headers << titleOf(metric);
    for (const auto &[title, gap, notice] : rows) {
        QStringList &cells = table.rows.emplace_back(QStringList{title});
        if (!gap) {
            cells << notice;
            continue;
        }
        cells << QString::number(gap->distances.firstSpectrum.size())
              << QString("%1, %2").arg(gap->ranks[0]).arg(gap->ranks[1]);
        for (const double value : gap->distances.values)
            cells << formatNumber(value);
    }
    return table;
}

DataTable measuresTable(const std::vector<GapRow> &rows, std::size_t chosen,
                        const ShownGeodesics *paths)
{
    DataTable table{{"space", "quantity", "of", "at", "value"}};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto add = [&](const char *quantity, const std::string &of, const std::string &at,
                             double value) {
            table.push_back({rows[i].title.toStdString(), quantity, of, at, formatReal(value)});
        };
        if (!rows[i].gap)
            continue;
        const auto &[distances, ridges, ranks] = *rows[i].gap;
        for (const SpdMetric metric : allValues<SpdMetric>())
            add("distance", nameOf(metric), "", distances[metric]);
        for (const std::size_t side : {0, 1}) {
            const std::string domain = side == 0 ? "source" : "target";
            add("rank", domain, "", double(ranks[side]));
            add("added to the diagonal", domain, "", ridges[side]);
            const Vector &spectrum = side == 0 ? distances.firstSpectrum : distances.secondSpectrum;
            for (Index k = 0; i == chosen && k < spectrum.size(); ++k)
                add("eigenvalue", domain, std::to_string(k + 1), spectrum[k]);
        }
        for (Index geodesic = 0; paths && i == chosen && geodesic < std::ssize(geodesicMetrics);
             ++geodesic) {
            for (Index k = 0; k < paths->stops.size(); ++k) {
                add("log determinant", nameOf(geodesicMetrics[geodesic]),
                    formatReal(paths->stops[k]), paths->logDeterminants(k, geodesic));
            }
        }
    }
    return table;
}

} // namespace

Content measuresContent(const std::vector<GapRow> &rows, std::size_t chosen,
                        const std::shared_ptr<const ShownGeodesics> &paths, const QString &notice,
                        double t, const QString &caption)
{
    const FigureStyle style = FigureStyle::current();
    const auto &gap = rows[chosen].gap;
    std::array charts{messageFigure(notice), messageFigure({})};
    std::vector<LegendEntry> legend;
    const auto add = [&](std::size_t side, LineChart chart) {
        legend.append_range(chart.legend());
        chart.hasLegend = false;
        charts[side] = std::move(chart);
    };
    if (paths)
        add(0, determinantChart(*paths, t, style));
    if (gap)
        add(1, spectraChart(gap->distances, style));
    const QString scope = QObject::tr(" All of the variance counts here. Distances compare only "
                                      "between spaces of one width and scale.");
    const Figure figure = [table = distanceTable(rows, chosen), caption = caption + scope, charts,
                           legend](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        table(canvas, takeBottom(area, table.height()));
        takeBottom(area, 10);
        takeLegend(canvas, area, legend);
        const auto [first, second] = splitInTwo(area, 0.5);
        charts[0](canvas, first);
        charts[1](canvas, second);
    };
    if (std::ranges::none_of(rows, [](const GapRow &row) { return bool(row.gap); }))
        return Content::saying(rows[chosen].notice);
    return {figure,
            [rows, chosen, paths] { return measuresTable(rows, chosen, paths.get()); },
            {},
            {2, 1.7, 252, lengthOf(legend) + 600 * double(rows.size() + 1)}};
}

} // namespace shiftlab
