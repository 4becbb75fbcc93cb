// How the embedding view answers the pointer.
#include "widgets/views/embedding/EmbeddingView.h"

#include "core/data/Origin.h"
#include "core/session/Links.h"
#include "widgets/document/Document.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/style/PlainText.h"

namespace shiftlab {
namespace {

constexpr Index neighbourCount = 8;

SampleStrip::Sample sampleAt(const Space &space, const EmbeddingPanel &panel, Index point)
{
    const QString className = qs(classNameOf(panel, panel.labels[point]));
    if (point >= panel.sourceSize)
        return {space.target, point - panel.sourceSize, className};
    // Several sources lie one under another.
    auto source = space.sources.begin();
    for (; *source && point >= (*source)->size() && source + 1 != space.sources.end(); ++source)
        point -= (*source)->size();
    return {*source, point, className};
}

} // namespace

const EmbeddingPanel *EmbeddingView::panelIn(const Viewport &viewport) const
{
    const bool isCurrent = viewport.id < std::ssize(m_state.panels);
    return isCurrent ? m_state.panels[viewport.id].panel.get() : nullptr;
}

void EmbeddingView::showCard(const Viewport &viewport, const QPointF &pixel)
{
    const EmbeddingPanel *panel = panelIn(viewport);
    const std::optional<int> point = viewport.pick(pixel);
    if (!panel || !point || *point >= panel->size())
        return;
    const auto [dataset, row, truth] = sampleAt(m_spaces[viewport.id], *panel, *point);
    Card card{pixel,
              {sampleName(dataset.get(), row), m_state.describeSide(*point < panel->sourceSize),
               truth.isEmpty() ? tr("No label") : tr("Class: %1").arg(truth)},
              m_strip->pictureOf(dataset, row)};
    if (panel->predicted[*point] != noLabel) {
        const QString verdict = !panel->isScored(*point) ? ""
                                : panel->isRight(*point) ? tr(" (right)")
                                                         : tr(" (wrong)");
        card.lines
            << tr("Predicted: %1%2").arg(qs(classNameOf(*panel, panel->predicted[*point])), verdict)
            << tr("Confidence: %1").arg(panel->confidence[*point], 0, 'f', 2);
    }
    for (const Viewport &other : figureWidget().frame().map.viewports) {
        if (const auto centre = other.pixelOf(*point); centre && other.area.contains(*centre))
            card.rings.push_back(*centre);
    }
    m_hovered = {dataset, row};
    figureWidget().setCard(std::move(card));
}

void EmbeddingView::showNeighbours(const Viewport &viewport, const QPointF &pixel)
{
    const std::optional<int> point = viewport.pick(pixel);
    if (!panelIn(viewport) || !point || *point >= panelIn(viewport)->size()) {
        clearNeighbours();
        return;
    }
    const Space &space = m_spaces[viewport.id];
    const auto search = [space, point](JobContext &context) {
        return nearestSources(space.rows(context.stop()), *point, neighbourCount);
    };
    m_neighbourJob.start(
        search, [this, space, index = viewport.id, point = *point,
                 panel = m_state.panels[viewport.id].panel](const Indices &nearest) {
            m_state.neighbourhood = {index, point, nearest};
            std::vector samples{sampleAt(space, *panel, point)};
            for (const Index other : nearest)
                samples.push_back(sampleAt(space, *panel, other));
            const QString name = sampleName(samples[0].dataset.get(), samples[0].row);
            m_strip->setSamples(
                tr("%1, then its nearest source samples with %2").arg(name, qs(space.title)),
                std::move(samples));
            invalidate();
        });
}

void EmbeddingView::clearNeighbours()
{
    m_neighbourJob.abandon();
    m_strip->clear();
    if (std::exchange(m_state.neighbourhood, std::nullopt))
        invalidate();
}

void EmbeddingView::select(const std::vector<int> &points, bool adding)
{
    const Index sourceSize = m_state.samples()->sourceSize;
    SampleSelection selection = adding ? document().selection() : SampleSelection();
    Indices &source = selection[m_state.task.source()];
    Indices &target = selection[m_state.task.target()];
    for (const int point : points)
        point < sourceSize ? source.push_back(point) : target.push_back(point - sourceSize);
    for (Indices *rows : {&source, &target}) {
        std::ranges::sort(*rows);
        rows->erase(std::ranges::unique(*rows).begin(), rows->end());
    }
    document().setSelection(selection);
}

void EmbeddingView::useLegend(const Hotspot &hotspot, bool isolating)
{
    if (!m_state.samples())
        return;
    std::vector<int> &hidden = m_state.hidden;
    const int legendId = hotspot.ids[0];
    if (hotspot.kind == "more") {
        const int next = m_state.legendStart + hotspot.ids[0];
        m_state.legendStart = next < std::ssize(m_state.samples()->classNames) ? next : 0;
    } else if (isolating) {
        std::vector<int> others{EmbeddingState::sourceId, EmbeddingState::targetId};
        if (legendId >= 0)
            others = std::views::iota(0, int(m_state.samples()->classNames.size()))
                     | std::ranges::to<std::vector>();
        std::erase(others, legendId);
        const bool wasAlone =
            std::ranges::all_of(others, [&](int id) { return std::ranges::contains(hidden, id); });
        std::erase_if(hidden, [&](int id) { return (id >= 0) == (legendId >= 0); });
        if (!wasAlone)
            hidden.append_range(others);
    } else if (std::erase(hidden, legendId) == 0) {
        hidden.push_back(legendId);
    }
    invalidate();
}

void EmbeddingView::exportSelection()
{
    const DataTable table = selectionTable(m_state);
    const Path file =
        askSavePath(*this, tr("Export the selection"), "selection", {tr("CSV tables (*.csv)")});
    if (file.empty())
        return;
    try {
        requireSeparateOutput(file, inputsOf(document().session()));
        writeCsv(file, table);
    } catch (const std::exception &error) {
        m_strip->setSamples(tr("The selection was not saved: %1").arg(qs(messageOf(error))), {});
    }
}

} // namespace shiftlab
