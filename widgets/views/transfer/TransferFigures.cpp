#include "widgets/views/transfer/TransferFigures.h"

#include "core/analysis/Summary.h"
#include "core/kinds/transfer/Transfer.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/charts/BarChart.h"
#include "widgets/views/charts/LineChart.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/transfer/Representations.h"

namespace shiftlab {
namespace {

const std::array<std::string, 2> networkNames{"specific", "generic"};

Figure inColumns(std::vector<Figure> parts, const QString &caption)
{
    return [parts = std::move(parts), caption](Canvas &canvas, QRectF area) {
        constexpr double gap = 24;
        canvas.takeCaption(area, caption);
        const double width = (area.width() + gap) / double(parts.size());
        for (const Figure &part : parts)
            part(canvas, takeLeft(area, width).adjusted(0, 0, -gap, 0));
    };
}

Content contentOf(std::vector<Figure> parts, DataTable table, const QString &caption)
{
    return {inColumns(std::move(parts), caption), [table = std::move(table)] { return table; }};
}

/// The run's errors within and across generic classes, side by side.
Figure errorsFigure(const RunResult &run)
{
    const FigureStyle style = FigureStyle::current();
    const Transferred &outcome = *run.outcomeAs<Transferred>();
    double most = 0;
    for (const Representation *each : outcome.representations())
        most = std::max({most, each->errorsWithin, each->errorsAcross});
    const auto chartOf = [&](double Representation::*errors, const QString &title) {
        BarChart chart{title, {}, QObject::tr("% of the test set"), {}, {most, 1}};
        for (const Representation *each : outcome.representations())
            chart.bars.push_back({variantTitle(each->name), each->*errors,
                                  formatPercent(each->*errors),
                                  style.series(int(chart.bars.size()))});
        return chart;
    };
    return inColumns(
        {chartOf(&Representation::errorsWithin, QObject::tr("Errors within a generic class")),
         chartOf(&Representation::errorsAcross, QObject::tr("Errors across generic classes"))},
        QObject::tr("The errors are run %1's. The groups of the test classes come from %2.")
            .arg(run.id)
            .arg(qs(outcome.errorsGroups)));
}

/// Which rows to compare.
QString readingOf(const Transferred &outcome)
{
    QString levels = QObject::tr("The levels add something only where their fusion beats the "
                                 "control, which fuses as many specific networks.");
    if (!outcome.withBackbone)
        return levels;
    return levels
           + QObject::tr(" MuCaLe keeps the untouched features, and cross-validation gave the "
                         "levels a weight of %1 beside them.")
                 .arg(outcome.withBackbone->levelWeight);
}

/// One filter, with grey for 0 and the full range for its largest weight.
QImage filterImage(const RowVector &weights)
{
    const int area = int(weights.size()) / 3;
    const int side = int(std::lround(std::sqrt(area)));
    const RowVector levels =
        127.5 + 127 * weights.array() / std::max(weights.cwiseAbs().maxCoeff(), 1e-12);
    QImage image(side, side, QImage::Format_RGB32);
    for (int i = 0; i < area; ++i)
        image.setPixel(i % side, i / side,
                       qRgb(int(levels[i]), int(levels[area + i]), int(levels[2 * area + i])));
    constexpr int enlargement = 16; // Viewers of vector files would blur single pixels.
    return image.scaled(image.size() * enlargement);
}

struct ShownUnit
{
    QString heading;
    std::vector<Exemplar> exemplars;
};

void drawExemplar(Canvas &canvas, const QRectF &square, const Exemplar &exemplar)
{
    canvas.painter().fillRect(square, canvas.style().ink(0.07));
    QRectF shown({}, QSizeF(exemplar.picture.size()).scaled(square.size(), Qt::KeepAspectRatio));
    shown.moveCenter(square.center());
    canvas.painter().setRenderHint(QPainter::SmoothPixmapTransform);
    canvas.painter().drawImage(shown, exemplar.picture);
    if (exemplar.picture.isNull())
        canvas.text(square, exemplar.name, {Qt::AlignHCenter, {}, false, 10});
    canvas.text({square.bottomLeft(), QSizeF(square.width(), 14)}, exemplar.className,
                {Qt::AlignHCenter, canvas.style().quiet(), false, 10});
    canvas.map().hotspots.push_back({square, {exemplar.name, exemplar.className}});
}

Figure unitsFigure(const QString &title, std::vector<ShownUnit> units)
{
    return [title, units = std::move(units)](Canvas &canvas, QRectF area) {
        canvas.takeTitle(area, title);
        const double height = area.height() / double(std::max<std::size_t>(units.size(), 1));
        for (const auto &[heading, exemplars] : units) {
            QRectF row = takeTop(area, height);
            canvas.text(takeTop(row, Canvas::lineHeight), heading);
            const double side =
                std::min(row.height() - 18, row.width() / double(exemplars.size()) - 3);
            for (const Exemplar &exemplar : exemplars)
                drawExemplar(canvas, {takeLeft(row, side + 3).topLeft(), QSizeF(side, side)},
                             exemplar);
        }
    };
}

} // namespace

Content scoresContent(const RunResult &run, std::vector<SharedRun> all, const QString &caption)
{
    const bool byMap = run.scores.contains(mapScore);
    const std::string score(byMap ? mapScore : accuracyScore);
    if (!run.scores.contains(score))
        return Content::saying(
            QObject::tr("The test set has no labels, so its predictions cannot be scored."));
    std::erase_if(all, [&](const SharedRun &other) {
        return std::tie(other->spec.method, other->spec.task, other->spec.conditions)
               != std::tie(run.spec.method, run.spec.task, run.spec.conditions);
    });
    const FigureStyle style = FigureStyle::current();
    BarChart chart{QObject::tr("Linear SVMs on each representation"),
                   {},
                   byMap ? QObject::tr("test mAP (%)") : QObject::tr("test accuracy (%)")};
    DataTable table{{"representation", score, "spread", "seeds"}};
    if (!byMap)
        table.back().append_range(Strings{"errors within", "errors across"});
    const Transferred &outcome = *run.outcomeAs<Transferred>();
    const std::vector<SummaryRow> rows = summarise(all);
    for (const Representation *own : outcome.representations()) {
        const auto row = std::ranges::find(rows, own->name, &SummaryRow::variant);
        if (row == rows.end())
            continue;
        const double mean = scoreOf(row->scores, score).value_or(0);
        const std::string spread = row->spread ? " ± " + formatScore(row->spread) : "";
        chart.bars.push_back({variantTitle(own->name), mean, qs(formatScore(mean) + spread),
                              style.series(int(chart.bars.size()))});
        chart.figure = qs(
            fmt::format("{}, {}",
                        counted(std::ranges::count_if(outcome.classified.heldOut.truth,
                                                      [](int label) { return label != noLabel; }),
                                "sample"),
                        counted(row->runCount, "seed")));
        table.push_back({own->name, formatReal(mean), row->spread ? formatReal(*row->spread) : "",
                         std::to_string(row->runCount)});
        if (!byMap)
            table.back().append_range(
                Strings{formatReal(own->errorsWithin), formatReal(own->errorsAcross)});
    }
    const Figure scores = inColumns({chart}, caption + ' ' + readingOf(outcome));
    const double height = 110 + 34 * double(chart.bars.size());
    const Figure figure = [scores, errors = byMap ? Figure() : errorsFigure(run),
                           height](Canvas &canvas, QRectF area) {
        constexpr double gap = 30;
        const double each = std::min(height, errors ? (area.height() - gap) / 2 : area.height());
        scores(canvas, takeTop(area, each));
        takeTop(area, gap);
        if (errors)
            errors(canvas, takeTop(area, each));
    };
    return {figure, [table] { return table; }};
}

Content matchesContent(const RunResult &run, const QString &caption)
{
    const FigureStyle style = FigureStyle::current();
    const Matrix &matches = run.outcomeAs<Transferred>()->units.matches;
    const std::array names{QObject::tr("With the generic network"),
                           QObject::tr("With a second specific network")};
    LineChart lines{
        .title = QObject::tr("How well the specific network's units are matched"),
        .x = {.label = QObject::tr("trained layer; the last gives the features"), .whole = true},
        .y = {.label = QObject::tr("mean best correlation")}};
    BarChart bars{lines.title, {}, lines.y.label};
    DataTable table{{"layer", "generic", "second seed"}};
    for (int other = 0; other < 2; ++other) {
        Series &series =
            lines.series.emplace_back(names.at(other), style.series(other), Dash(other));
        for (Index layer = 0; layer < matches.rows(); ++layer) {
            series.x.push_back(double(layer + 1));
            series.y.push_back(matches(layer, other));
        }
        bars.bars.push_back(
            {series.name, series.y.back(), formatNumber(series.y.back(), 2), series.colour});
    }
    for (Index layer = 0; layer < matches.rows(); ++layer)
        table.push_back({std::to_string(layer + 1), formatReal(matches(layer, 0)),
                         formatReal(matches(layer, 1))});
    return contentOf(
        {matches.rows() > 1 ? Figure(lines) : Figure(bars)}, table,
        caption + QObject::tr(" The lower the match, the more the other network has to add."));
}

Content filtersContent(const RunResult &run, const QString &caption)
{
    std::vector<Figure> parts;
    DataTable table{{"network", "filter", "weights by channel, row and column"}};
    const std::array<Matrix, 2> &both = run.outcomeAs<Transferred>()->filters;
    for (const auto &[network, filters] : std::views::zip(networkNames, both)) {
        if (filters.size() == 0)
            return Content::saying(
                QObject::tr("These networks read features, so they have no filters."));
        std::vector<QImage> images;
        for (Index i = 0; i < filters.rows(); ++i) {
            images.push_back(filterImage(filters.row(i)));
            table.push_back(
                {network, std::to_string(i),
                 joined(RowVector(filters.row(i)) | std::views::transform(formatReal), " ")});
        }
        parts.emplace_back([images, title = variantTitle(network)](Canvas &canvas, QRectF area) {
            canvas.takeTitle(area, QObject::tr("%1 network").arg(title));
            for (const auto &[image, cell] :
                 std::views::zip(images, gridOf(area, images.size(), 1, 6))) {
                const double side = std::min(cell.width(), cell.height());
                canvas.painter().drawImage(QRectF(cell.topLeft(), QSizeF(side, side)), image);
            }
        });
    }
    const bool alike = both[0] == both[1];
    return contentOf(
        parts, table,
        caption + QObject::tr(" First-layer filters, each scaled to its largest weight; grey is 0.")
            + (alike ? QObject::tr(" This layer was frozen.") : QString()));
}

Content peculiarContent(const RunResult &run, const std::function<Exemplar(Index row)> &exemplarOf,
                        const QString &caption)
{
    std::vector<Figure> parts;
    DataTable table{{"network", "unit", "best correlation", "row", "class"}};
    for (const auto &[network, peculiar] :
         std::views::zip(networkNames, run.outcomeAs<Transferred>()->units.peculiar)) {
        std::vector<ShownUnit> units;
        for (const auto unit : peculiar.rowwise()) {
            units.push_back(
                {QObject::tr("Unit %1, best match %2").arg(unit[0]).arg(unit[1], 0, 'f', 2)});
            for (const double row : unit.tail(unit.size() - 2)) {
                const Exemplar &exemplar =
                    units.back().exemplars.emplace_back(exemplarOf(Index(row)));
                table.push_back({network, formatReal(unit[0]), formatReal(unit[1]), formatReal(row),
                                 exemplar.className.toStdString()});
            }
        }
        parts.push_back(unitsFigure(QObject::tr("Peculiar to the %1 network").arg(qs(network)),
                                    std::move(units)));
    }
    return contentOf(parts, table,
                     caption
                         + QObject::tr(" The last hidden units that the other network matches "
                                       "least, with the source samples that excite them most."));
}

} // namespace shiftlab
