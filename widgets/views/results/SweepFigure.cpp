#include "widgets/views/results/SweepFigure.h"

#include "widgets/style/PlainText.h"
#include "widgets/views/charts/LineChart.h"

namespace shiftlab {
namespace {

LineChart chartOf(const SweepCurve &curve)
{
    const FigureStyle style = FigureStyle::current();
    const std::vector<double> x = curve.positions();
    const bool numeric = parseReal(curve.values.front()).has_value();
    const std::string label =
        numeric ? curve.parameter.key
                : fmt::format("{}, in order: {}", curve.parameter.key, joined(curve.values));
    return {.title = qs(curve.title),
            .x = {qs(label),
                  numeric && curve.parameter.logScale && x.front() > 0 && x.back() > 30 * x.front(),
                  curve.parameter.kind != ParameterKind::Real},
            .y = {"%"},
            .series = {{QObject::tr("%1 score").arg(qs(curve.validation)), style.series(0),
                        Dash::Solid, x, curve.scores},
                       {QObject::tr("target accuracy (oracle)"), style.series(1), Dash(1), x,
                        curve.accuracies}}};
}

} // namespace

Content sweepContent(const std::vector<SweepCurve> &curves)
{
    if (curves.empty())
        return Content::saying(
            QObject::tr("Type a list such as [10, 20, 40] for a parameter, and press Run."));
    std::vector<LineChart> charts;
    DataTable table{{"sweep", "parameter", "value", "label-free score", "accuracy (oracle)"}};
    for (const SweepCurve &curve : curves) {
        charts.push_back(chartOf(curve));
        for (std::size_t i = 0; i < curve.values.size(); ++i)
            table.push_back({curve.title, curve.parameter.key, curve.values[i],
                             formatReal(curve.scores[i]), formatReal(curve.accuracies[i])});
    }
    const Figure figure = [charts](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, QObject::tr("Means over tasks, trials and the other parameters. "
                                             "The score uses no held-out labels."));
        const std::vector<QRectF> cells = gridOf(area, charts.size(), 1.5);
        for (std::size_t i = 0; i < cells.size(); ++i)
            charts[i](canvas, cells[i]);
    };
    return {figure, [table] { return table; }, {}, {charts.size(), 1.4, 300}};
}

} // namespace shiftlab
