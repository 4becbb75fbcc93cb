#include "widgets/views/verdict/Cards.h"

#include "core/report/VerdictText.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/charts/LineChart.h"

#include <QPainter>

#include <ranges>

namespace shiftlab {

namespace {

constexpr double line = Canvas::lineHeight;

Lettering quietly(const Canvas &canvas, Qt::Alignment alignment = Qt::AlignLeft)
{
    return {alignment, canvas.style().quiet(), false, 11};
}

QString percent(double value)
{
    return QString::number(value, 'f', 0) + u"\u00A0%";
}

void drawDot(Canvas &canvas, const QPointF &centre, const QColor &colour)
{
    canvas.painter().setPen(QPen(canvas.style().background, 1.5));
    canvas.painter().setBrush(colour);
    canvas.painter().drawEllipse(centre, 5, 5);
}

/// A pair of bars for each name: the source's share above the target's.
void drawShares(Canvas &canvas, QRectF area, const std::vector<ClassShare> &shares,
                bool withNumbers)
{
    QStringList names;
    double largest = 1;
    for (const ClassShare &share : shares) {
        names << qs(share.name);
        largest = std::max({largest, share.source, share.target});
    }
    const double pitch = std::min(withNumbers ? 36.0 : 20.0,
                                  area.height() / double(std::max<std::size_t>(shares.size(), 1)));
    const Lettering lettering{.size = pitch < line || !withNumbers ? 11 : 12};
    const double nameWidth =
        std::min((withNumbers ? 0.35 : 0.62) * area.width(), canvas.widest(names, lettering) + 10);
    for (const auto &[share, name] : std::views::zip(shares, names)) {
        QRectF row = takeTop(area, pitch);
        canvas.text(takeLeft(row, nameWidth), name, lettering);
        const QString numbers =
            QString::number(share.source, 'f', 0) + " → " + percent(share.target);
        if (withNumbers)
            canvas.text(row, numbers, quietly(canvas, Qt::AlignRight));
        canvas.map().hotspots.push_back({row, {name, numbers}});
        const double thickness = 0.36 * pitch;
        const double scale = (row.width() - (withNumbers ? 78 : 0)) / largest;
        canvas.painter().fillRect(
            QRectF(row.left(), row.center().y() - thickness, scale * share.source, thickness),
            canvas.style().source);
        canvas.painter().fillRect(
            QRectF(row.left(), row.center().y(), scale * share.target, thickness),
            canvas.style().target);
    }
}

/// The round ten below every run's range.
double floorOf(const std::vector<RunEstimate> &runs)
{
    const auto lowOf = [](const RunEstimate &run) { return run.accuracy.low; };
    return std::min(80.0,
                    10 * std::floor(std::ranges::min(runs | std::views::transform(lowOf)) / 10));
}

} // namespace

void takeParagraph(Canvas &canvas, QRectF &area, const QString &text, const Lettering &lettering)
{
    const double height = 1.42 * lettering.size;
    QString current;
    for (const QString &word : text.split(' ', Qt::SkipEmptyParts)) {
        if (!current.isEmpty()
            && canvas.widthOf(current + ' ' + word, lettering) > area.width() - 2)
            canvas.text(takeTop(area, height), std::exchange(current, {}), lettering);
        current += (current.isEmpty() ? "" : " ") + word;
    }
    if (!current.isEmpty())
        canvas.text(takeTop(area, height), current, lettering);
}

QRectF drawCard(Canvas &canvas, const QRectF &area, const QString &title, const QString &text)
{
    canvas.painter().setPen(QPen(canvas.style().ink(0.14), 1));
    canvas.painter().setBrush(canvas.style().ink(0.02));
    canvas.painter().drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    QRectF inside = area.adjusted(14, 9, -14, -10);
    canvas.text(takeTop(inside, 22), title, {.bold = true, .size = 14});
    takeParagraph(canvas, inside, QString(text).replace(" %", "\u00A0%"),
                  {.colour = canvas.style().quiet()});
    takeTop(inside, 6);
    return inside;
}

void drawRanges(Canvas &canvas, QRectF area, const std::vector<RunEstimate> &runs, int recommended)
{
    const FigureStyle &style = canvas.style();
    const auto shown =
        runs | std::views::take(std::max(1, int((area.height() - line) / (line + 1))));
    const double pitch = std::min(30.0, (area.height() - line) / double(shown.size()));
    area.setHeight(pitch * double(shown.size()) + line);
    QStringList titles;
    for (const RunEstimate &run : shown)
        titles << qs(run.title);
    QRectF names =
        takeLeft(area, std::min(0.42 * area.width(), canvas.widest(titles, {.bold = true}) + 14));
    if (shown.size() < runs.size())
        canvas.text(takeBottom(names, line),
                    QObject::tr("and %1 more").arg(runs.size() - shown.size()), quietly(canvas));
    const QRectF axis = takeBottom(area, line);
    const QRectF track = area.adjusted(6, 0, -44, 0);

    const auto xOf = [&](double value) { return track.left() + track.width() * value / 100; };

    const int step = track.width() < 130 ? 50 : 20;
    for (int tick = 100; tick >= 0; tick -= step) {
        canvas.painter().fillRect(QRectF(xOf(tick), track.top(), 1, track.height()),
                                  style.ink(0.1));
        canvas.text({xOf(tick) - 20, axis.top(), 40, line}, QString::number(tick),
                    quietly(canvas, Qt::AlignHCenter));
    }
    for (const auto &[run, title] : std::views::zip(shown, titles)) {
        const bool isBest = run.id == recommended;
        const QColor colour = isBest ? style.source : style.ink(0.5);
        const QRectF row = takeTop(area, pitch);
        const auto &[value, low, high] = run.accuracy;
        canvas.text(takeTop(names, pitch), title, {.bold = isBest});
        canvas.painter().setPen(QPen(translucent(colour, 0.4), 6, Qt::SolidLine, Qt::RoundCap));
        canvas.painter().drawLine(QLineF(xOf(low), row.center().y(), xOf(high), row.center().y()));
        drawDot(canvas, {xOf(value), row.center().y()}, colour);
        canvas.text(row, percent(value), {Qt::AlignRight, {}, isBest});
        canvas.map().hotspots.push_back(
            {row,
             {QObject::tr("Run %1: %2").arg(run.id).arg(title), qs(formatRange(run.accuracy))}});
    }
}

void drawLearningCurve(Canvas &canvas, QRectF area, const std::vector<RunEstimate> &curve)
{
    const FigureStyle &style = canvas.style();
    canvas.text(takeBottom(area, line), QObject::tr("labels"), quietly(canvas, Qt::AlignHCenter));
    const QRectF axis = takeBottom(area, line);
    const QRectF plot = area.adjusted(22, line, -22, -2);
    const double lowest = floorOf(curve);
    const auto at = [&](const RunEstimate &run, double value) {
        return QPointF(plot.left()
                           + plot.width() * double(run.labelCount)
                                 / double(std::max<Index>(curve.back().labelCount, 1)),
                       plot.bottom() - plot.height() * (value - lowest) / (100 - lowest));
    };
    QPolygonF band;
    QPolygonF middle;
    for (const RunEstimate &run : curve) {
        band.append(at(run, run.accuracy.high));
        band.prepend(at(run, run.accuracy.low));
        middle.append(at(run, run.accuracy.value));
    }
    QPainter &painter = canvas.painter();
    painter.fillRect(QRectF(area.left() + 6, axis.top(), plot.right() - area.left() - 6, 1),
                     style.ink(0.25));
    if (lowest > 0)
        drawAxisBreak(canvas, {area.left() + 6, axis.top()});
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(style.source, 0.18));
    painter.drawPolygon(band);
    painter.setPen(QPen(style.source, 2));
    painter.drawPolyline(middle);
    double lastLabelled = std::numeric_limits<double>::infinity();
    for (const auto &[run, point] : std::views::zip(curve, middle) | std::views::reverse) {
        drawDot(canvas, point, style.source);
        if (lastLabelled - point.x() < 36)
            continue;
        lastLabelled = point.x();
        canvas.text({point.x() - 22, point.y() - line - 4, 44, line}, percent(run.accuracy.value),
                    {Qt::AlignHCenter, {}, false, 11});
        canvas.text({point.x() - 22, axis.top(), 44, line}, QString::number(run.labelCount),
                    quietly(canvas, Qt::AlignHCenter));
    }
}

void drawHistogram(Canvas &canvas, QRectF area, const ColumnChange &change)
{
    const FigureStyle &style = canvas.style();
    canvas.text(takeTop(area, line), qs(change.name), {.bold = true});
    canvas.text(takeTop(area, line - 2), qs(change.summary), quietly(canvas));
    if (change.bins.empty() || change.source.size() != change.bins.size()
        || change.target.size() != change.bins.size())
        return;
    if (change.isCategory) {
        std::vector<ClassShare> shares;
        for (const auto &[name, source, target] :
             std::views::zip(change.bins, change.source, change.target)
                 | std::views::take(std::max(2, int(area.height() / 15))))
            shares.push_back({name, 100 * source, 100 * target});
        drawShares(canvas, area, shares, false);
        return;
    }
    const QRectF axis = takeBottom(area, line - 2);
    const double tallest =
        std::max({std::ranges::max(change.source), std::ranges::max(change.target), 1e-9});
    const double pitch = area.width() / double(change.bins.size());

    for (const auto [i, bin] : std::views::enumerate(change.bins)) {
        const QRectF cell(area.left() + double(i) * pitch, area.top() + 2, pitch,
                          area.height() - 2);
        const double width = std::min(0.42 * pitch, 22.0);
        for (const auto &[share, left, colour] :
             {std::tuple{change.source[i], -width, style.source},
              {change.target[i], 0.0, style.target}}) {
            const double height = cell.height() * share / tallest;
            canvas.painter().fillRect(
                QRectF(cell.center().x() + left, cell.bottom() - height, width, height), colour);
        }
        canvas.map().hotspots.push_back({cell,
                                         {qs(bin), QObject::tr("Source %1, target %2")
                                                       .arg(percent(100 * change.source[i]),
                                                            percent(100 * change.target[i]))}});
    }
    canvas.painter().fillRect(QRectF(axis.topLeft(), QSizeF(axis.width(), 1)), style.ink(0.25));
    canvas.text(axis.adjusted(0, 0, -axis.width() / 2, 0), qs(change.bins.front()),
                quietly(canvas));
    canvas.text(axis.adjusted(axis.width() / 2, 0, 0, 0), qs(change.bins.back()),
                quietly(canvas, Qt::AlignRight));
}

void drawBalance(Canvas &canvas, QRectF area, std::vector<ClassShare> balance)
{
    auto room = std::size_t(std::max(2.0, area.height() / 15));
    if (balance.size() > room) {
        std::ranges::stable_sort(balance, std::greater(), [](const ClassShare &share) {
            return std::abs(share.target - share.source);
        });
        canvas.text(takeBottom(area, 15),
                    QObject::tr("and %1 that change less").arg(balance.size() - --room),
                    quietly(canvas));
        balance.resize(room);
    }
    drawShares(canvas, area, balance, true);
}

void drawSamples(Canvas &canvas, QRectF area, const QString &heading, const QColor &colour,
                 const std::vector<SampleTile> &tiles)
{
    canvas.text(takeTop(area, line), heading, {Qt::AlignLeft, colour, true, 11});
    if (tiles.empty() || !tiles.front().hasPicture) {
        const auto names =
            tiles | std::views::transform(&SampleTile::name) | std::ranges::to<QStringList>();
        canvas.text(takeTop(area, line), names.join(", "));
        return;
    }
    const double side =
        std::clamp(area.height() - 4, 8.0,
                   std::max(8.0, (area.width() + 4) / (area.width() > 320 ? 4 : 3) - 4));
    canvas.painter().setRenderHint(QPainter::SmoothPixmapTransform);
    for (const SampleTile &tile :
         tiles | std::views::take(int((area.width() + 4.5) / (side + 4)))) {
        const QRectF square(takeLeft(area, side + 4).topLeft(), QSizeF(side, side));
        canvas.painter().fillRect(square, canvas.style().ink(0.07));
        QRectF shown({}, QSizeF(tile.picture.size()).scaled(square.size(), Qt::KeepAspectRatio));
        shown.moveCenter(square.center());
        canvas.painter().drawImage(shown, tile.picture);
        canvas.map().hotspots.push_back({square, {tile.name}});
    }
}

void drawDomainKey(Canvas &canvas, QRectF line)
{
    for (const auto &[name, colour] : {std::pair{QObject::tr("target"), canvas.style().target},
                                       {QObject::tr("source"), canvas.style().source}}) {
        canvas.text(line, name, quietly(canvas, Qt::AlignRight));
        line.setRight(line.right() - canvas.widthOf(name, quietly(canvas)) - 14);
        canvas.painter().fillRect(QRectF(line.right(), line.center().y() - 4.5, 9, 9), colour);
        line.setRight(line.right() - 10);
    }
}

} // namespace shiftlab
