#include "widgets/views/verdict/VerdictFigure.h"

#include "core/report/VerdictText.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/verdict/Cards.h"

#include <ranges>

namespace shiftlab {

namespace {

constexpr double gap = 12;

using Tiles = std::vector<SampleTile>;

struct Page
{
    Verdict verdict;
    Tiles typicalOfSource;
    Tiles typicalOfTarget;
    std::vector<Tiles> unfamiliar;

    void operator()(Canvas &canvas, QRectF area) const
    {
        if (canvas.look().isOnPaper)
            canvas.text(takeTop(area, 20), qs(verdict.task), {.colour = canvas.style().quiet()});
        takeParagraph(canvas, area, qs(headlineOf(verdict)), {.bold = true, .size = 22});
        takeParagraph(canvas, area, qs(basisOf(verdict) + ' ' + adviceOf(verdict.next)),
                      {.colour = canvas.style().quiet(), .size = 13});
        takeTop(area, gap);

        // In each column, the card with less to show leaves its room to the other.
        const double half = (area.height() - gap) / 2;
        QRectF left = takeLeft(area, (area.width() - gap) / 2);
        QRectF right = area.adjusted(gap, 0, 0, 0);
        const double forRuns = verdict.learningCurve.size() > 1
                                   ? half
                                   : std::min(half, 72 + 30 * double(rivals().size()));
        drawRuns(canvas, takeTop(left, forRuns));
        left.adjust(0, gap, 0, 0);
        drawBalance(
            canvas,
            drawCard(canvas, left, QObject::tr("Class balance"), qs(balanceTextOf(verdict))),
            verdict.balance);
        drawDomainKey(canvas, keyLineOf(left));

        const bool listsNames = unfamiliar.empty() || !hasPictures(unfamiliar.front());
        drawUnfamiliar(canvas,
                       takeBottom(right, listsNames
                                             ? std::min(half, 66 + 38 * double(unfamiliar.size()))
                                             : half));
        drawShift(canvas, right.adjusted(0, 0, 0, -gap));
    }

    static bool hasPictures(const Tiles &tiles)
    {
        return !tiles.empty() && tiles.front().hasPicture;
    }

    /// The runs with as many labels as the recommended one, which comes first.
    std::vector<RunEstimate> rivals() const
    {
        const RunEstimate &best = verdict.best();
        std::vector<RunEstimate> runs = verdict.runs;
        std::erase_if(runs,
                      [&](const RunEstimate &run) { return run.labelCount != best.labelCount; });
        std::ranges::stable_sort(runs, std::greater(), [&](const RunEstimate &run) {
            return std::pair(run.id == best.id, run.accuracy.value);
        });
        return runs;
    }

    static QRectF keyLineOf(const QRectF &card)
    {
        return {card.left(), card.top() + 9, card.width() - 14, 22};
    }

    void drawRuns(Canvas &canvas, const QRectF &card) const
    {
        const RunEstimate &best = verdict.best();
        QRectF area = drawCard(canvas, card,
                               best.audited > 0 ? QObject::tr("Accuracy on the audit, %")
                                                : QObject::tr("Estimated accuracy, %"),
                               {});
        if (verdict.learningCurve.size() < 2) {
            drawRanges(canvas, area, rivals(), best.id);
            return;
        }
        drawRanges(canvas, takeLeft(area, 0.6 * area.width()), rivals(), best.id);
        drawLearningCurve(canvas, area.adjusted(gap, 0, 0, 0), verdict.learningCurve);
    }

    void drawShift(Canvas &canvas, const QRectF &card) const
    {
        QRectF area = drawCard(canvas, card, qs(shiftTitleOf(verdict)), qs(shiftTextOf(verdict)));
        if (!verdict.shift || verdict.shift->size == ShiftSize::None)
            return;
        if (hasPictures(typicalOfTarget) || verdict.shift->changes.empty()) {
            drawSamples(canvas, takeTop(area, area.height() / 2),
                        QObject::tr("Most typical of the source"), canvas.style().source,
                        typicalOfSource);
            drawSamples(canvas, area, QObject::tr("Most typical of the target"),
                        canvas.style().target, typicalOfTarget);
            return;
        }
        drawDomainKey(canvas, keyLineOf(card));
        const std::vector<ColumnChange> &changes = verdict.shift->changes;
        const int columns = std::clamp(int(area.width() / (area.height() > 300 ? 200 : 140)), 1,
                                       int(changes.size()));
        const int rows =
            std::clamp(int(area.height() / 95), 1, (int(changes.size()) + columns - 1) / columns);
        const QSizeF pitch((area.width() + gap) / columns, area.height() / rows);
        for (const auto [i, change] :
             std::views::enumerate(changes | std::views::take(rows * columns))) {
            const auto [row, column] = std::div(int(i), columns);
            drawHistogram(canvas,
                          {area.topLeft() + QPointF(column * pitch.width(), row * pitch.height()),
                           pitch - QSizeF(gap, 6)},
                          change);
        }
    }

    void drawUnfamiliar(Canvas &canvas, const QRectF &card) const
    {
        QRectF area = drawCard(canvas, card, QObject::tr("Unfamiliar samples"),
                               qs(unfamiliarTextOf(verdict)));
        if (unfamiliar.empty())
            return;
        const std::size_t firstSpot = canvas.map().hotspots.size();
        const bool showsPictures = hasPictures(unfamiliar.front());
        const int columns = showsPictures && unfamiliar.size() > 2 ? 2 : 1;
        const int rows = (int(unfamiliar.size()) + columns - 1) / columns;
        const QSizeF pitch((area.width() + gap) / columns,
                           std::min(area.height() / rows, showsPictures ? 130.0 : 38.0));
        for (const auto [i, tiles] : std::views::enumerate(unfamiliar)) {
            const auto [row, column] = std::div(int(i), columns);
            drawSamples(canvas,
                        {area.topLeft() + QPointF(column * pitch.width(), row * pitch.height()),
                         pitch - QSizeF(gap, 0)},
                        qs(counted(verdict.unfamiliar[i].size, "sample")), canvas.style().text,
                        tiles);
        }
        canvas.map().hotspots.resize(firstSpot);
        canvas.map().hotspots.push_back(
            {area, {QObject::tr("Click to review the unfamiliar samples")}, "unfamiliar"});
    }
};

} // namespace

Figure verdictFigure(const Verdict &verdict,
                     const std::function<SampleTile(const SampleRef &)> &tileOf)
{
    const auto tilesOf = [&](const std::vector<SampleRef> &samples) {
        return samples | std::views::transform(tileOf) | std::ranges::to<Tiles>();
    };
    Page page{verdict};
    if (verdict.shift) {
        page.typicalOfSource = tilesOf(verdict.shift->typicalOfSource);
        page.typicalOfTarget = tilesOf(verdict.shift->typicalOfTarget);
    }
    for (const UnfamiliarGroup &group : verdict.unfamiliar)
        page.unfamiliar.push_back(tilesOf(group.examples));
    return page;
}

} // namespace shiftlab
