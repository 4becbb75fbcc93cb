#include "widgets/views/results/TrainingCurvesView.h"

#include "widgets/document/Document.h"
#include "widgets/jobs/RunQueue.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/charts/LineChart.h"
#include "widgets/views/common/Spaces.h"

namespace shiftlab {
namespace {

struct Training
{
    RunSpec spec;
    std::vector<Curve> curves;
    bool isLive = false;
    std::string name; ///< The user's.
};

std::vector<Training> trainingsOf(const Document &document, const RunQueue &queue)
{
    std::vector<Training> all;
    for (const SharedRun &run : document.comparedRuns())
        all.push_back({run->spec, run->log.curves, false, run->name});
    // The curves of a chosen run that failed or was cancelled may show why.
    for (const int id : document.chosenRuns()) {
        const SharedRun run = document.session().findRun(id);
        if (run && run->status != RunStatus::Done)
            all.push_back({run->spec, run->log.curves, false, run->name});
    }
    for (const QueuedRun &run : queue.runs()) {
        if (!run.curves.empty())
            all.push_back({run.spec, run.curves, true});
    }
    std::erase_if(all, [](const Training &training) { return training.curves.empty(); });
    return all;
}

LineChart &chartNamed(std::vector<LineChart> &charts, const std::string &name)
{
    const QString title = qs(name).left(1).toUpper() + qs(name).mid(1);
    const auto found = std::ranges::find(charts, title, &LineChart::title);
    if (found != charts.end())
        return *found;
    return charts.emplace_back(LineChart{.title = title,
                                         .x = {.label = QObject::tr("step"), .whole = true},
                                         .y = {.logarithmic = name.contains("gradient")},
                                         .hasLegend = false});
}

DataTable curvesTable(const std::vector<LineChart> &charts)
{
    DataTable table{{"run", "term", "step", "value"}};
    for (const LineChart &chart : charts) {
        for (const Series &series : chart.series) {
            for (std::size_t i = 0; i < series.x.size(); ++i) {
                table.push_back({series.name.toStdString(), chart.title.toLower().toStdString(),
                                 formatReal(series.x[i]), formatReal(series.y[i])});
            }
        }
    }
    return table;
}

} // namespace

TrainingCurvesView::TrainingCurvesView(Document &document, const RunQueue &queue)
    : FigureView(document, "training", tr("Training")), m_queue(queue)
{
    controls().addCheck("logarithmic", tr("Losses on a logarithmic scale"), false);
    controls().addSpace();
    connect(&queue, &RunQueue::progressed, &m_followSoon, &Debounce::request);
    connect(&queue, &RunQueue::changed, &m_followSoon, &Debounce::request);
    connect(&document, &Document::chosenRunsChanged, this, [this] { invalidate(); });
}

Content TrainingCurvesView::compose()
{
    const std::vector<Training> trainings = trainingsOf(document(), m_queue);
    if (trainings.empty())
        return Content::saying(
            tr("Run a method that trains step by step, such as ILS, to see its curves."));

    const FigureStyle style = FigureStyle::current();
    std::vector<LineChart> charts;
    std::vector<LegendEntry> legend;
    for (const auto &[spec, curves, isLive, name] : trainings) {
        const int index = int(legend.size());
        const QString title = qs(name.empty() ? titleOf(spec, trainings.front().spec) : name);
        legend.push_back({.text = isLive ? tr("%1 (running)").arg(title) : title,
                          .colour = style.series(index),
                          .dash = Dash(index % 3)});
        for (const Curve &curve : curves) {
            std::vector<double> steps(curve.values.size());
            std::ranges::iota(steps, 0);
            LineChart &chart = chartNamed(charts, curve.name);
            chart.y.logarithmic |= controls().isChecked("logarithmic");
            chart.series.push_back(
                {title, legend.back().colour, legend.back().dash, steps, curve.values});
        }
    }
    const RunSpec &first = trainings.front().spec;
    const QString caption = taskText(first.task) + ", " + qs(describe(first.conditions)) + '.';
    const Figure figure = [charts, legend, caption](Canvas &canvas, QRectF area) {
        canvas.takeCaption(area, caption);
        takeLegend(canvas, area, legend);
        takeBottom(area, 4);
        const std::vector<QRectF> cells = gridOf(area, charts.size(), 1.5);
        for (std::size_t i = 0; i < cells.size(); ++i)
            charts[i](canvas, cells[i]);
    };
    return {figure, [charts] { return curvesTable(charts); }};
}

} // namespace shiftlab
