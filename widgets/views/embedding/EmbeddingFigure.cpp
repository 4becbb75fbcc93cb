#include "widgets/views/embedding/EmbeddingFigure.h"

#include "widgets/style/PlainText.h"
#include "widgets/views/charts/Legend.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/embedding/PanelPlot.h"

namespace shiftlab {
namespace {

std::vector<LegendEntry> classLegend(const EmbeddingState &state, const FigureStyle &style)
{
    std::vector<LegendEntry> entries;
    const EmbeddingPanel &samples = *state.samples();
    for (int label = 0; label < std::ssize(samples.classNames); ++label) {
        const QString name = qs(samples.classNames[label]);
        const QString tag = classTag(samples.classNames, label);
        entries.push_back({.text = tag == name ? name : tag + ' ' + name,
                           .colour = style.category(label),
                           .shape = Shape::Circle,
                           .off = std::ranges::contains(state.hidden, label),
                           .id = label});
    }
    if (state.legendStart < std::ssize(entries))
        std::ranges::rotate(entries, entries.begin() + state.legendStart);
    return entries;
}

std::vector<LegendEntry> domainLegend(const EmbeddingState &state, const FigureStyle &style)
{
    const bool byDomain = state.colouring == Colouring::Domain;
    const auto entry = [&](const QString &text, const QColor &colour, Shape shape, int id) {
        return LegendEntry{.text = text,
                           .colour = byDomain ? colour : style.ink(0.4),
                           .shape = shape,
                           .off = std::ranges::contains(state.hidden, id),
                           .id = id};
    };
    std::vector entries{
        entry(state.describeSide(true), style.source, Shape::Circle, EmbeddingState::sourceId),
        entry(state.describeSide(false), style.target, Shape::Triangle, EmbeddingState::targetId)};
    if (state.samples()->sourceSize == state.samples()->size())
        entries.pop_back();
    if (state.colouring == Colouring::Outcome && !state.showsCodes) {
        entries.push_back({QObject::tr("Right"), outcomeColour(style, true), Shape::Triangle});
        entries.push_back({QObject::tr("Wrong"), outcomeColour(style, false), Shape::Triangle});
    }
    return entries;
}

QString describeProjection(const EmbeddingState &state)
{
    const ProjectionOptions &options = state.options;
    std::string text(describe(options.kind));
    if (options.kind == ProjectionKind::Tsne)
        text += fmt::format(", perplexity {}, seed {}", options.perplexity, options.seed);
    if (options.kind == ProjectionKind::Umap)
        text += fmt::format(", {} neighbours, seed {}", options.neighbours, options.seed);
    if (state.panels.size() > 1)
        text += "; panels turned to match";
    if (options.dimensions == 2 && !state.hasEqualAxes)
        text += "; each axis scaled to fit";
    return qs(text + '.');
}

QString captionOf(const EmbeddingState &state)
{
    QStringList parts{describeProjection(state)};
    const EmbeddingPanel &samples = *state.samples();
    const auto targetLabels = samples.labels | std::views::drop(samples.sourceSize);
    const auto unlabelled = std::ranges::count(targetLabels, noLabel);
    if (state.showsCodes)
        parts << QObject::tr("Each point is an image's code.");
    else if (unlabelled > 0 && state.colouring == Colouring::Class)
        parts << QObject::tr("Target samples with no label take their predicted class.");
    else if (unlabelled == std::ssize(targetLabels) && state.colouring == Colouring::Outcome)
        parts << QObject::tr("The target has no labels, so nothing is right or wrong.");
    const bool showsPredictions = state.colouring == Colouring::Outcome
                                  || state.colouring == Colouring::Confidence || state.filtered;
    if (state.startsUnscored && showsPredictions)
        parts << QObject::tr(
            "Before adaptation, a sample takes the class of its nearest source sample.");
    if (state.morph < 1)
        parts
            << QObject::tr("%1 % of the way from the first panel.").arg(qRound(100 * state.morph));
    if (state.filtered)
        parts << state.filterText;
    const auto hiddenClasses = std::ranges::count_if(state.hidden, [](int id) { return id >= 0; });
    if (hiddenClasses > 0)
        parts << qs(counted(hiddenClasses, "class") + " hidden.");
    if (!state.selected.empty())
        parts << qs(counted(std::ssize(state.selected), "sample") + " selected.");
    return parts.join(' ');
}

/// A printed panel may be much smaller than one on screen, and its markers shrink with it.
ScatterPlot withMarkersFor(const QRectF &area, ScatterPlot plot)
{
    Scene scene = *plot.scene;
    for (Markers &markers : scene.markers)
        markers.size *= float(std::clamp(std::min(area.width(), area.height()) / 330, 0.55, 1.0));
    plot.scene = std::make_shared<const Scene>(std::move(scene));
    return plot;
}

struct DrawnPanel
{
    QString title;
    QString accuracy;
    QString note;
    std::optional<ScatterPlot> plot;

    void draw(Canvas &canvas, QRectF area) const
    {
        canvas.takeTitle(area, title, accuracy);
        if (!plot) {
            canvas.message(area, note);
            return;
        }
        if (!note.isEmpty())
            canvas.text(takeBottom(area, 16), note,
                        {Qt::AlignRight, canvas.style().quiet(), false, 11});
        (canvas.look().isOnPaper ? withMarkersFor(area, *plot) : *plot)(canvas, area);
    }
};

DrawnPanel drawnPanel(const EmbeddingState &state, int index, const FigureStyle &style)
{
    const auto &[title, panel, notice, score] = state.panels[index];
    if (!panel)
        return {.title = title, .note = notice};
    DrawnPanel drawn{title, score, notice, panelPlot(state, index, style)};
    if (notice.isEmpty() && panel->varianceShare)
        drawn.note =
            QObject::tr("%1 of the variance").arg(formatPercent(100 * *panel->varianceShare));
    if (panel->coordinates.isZero(0))
        drawn.note = QObject::tr("all samples coincide");
    return drawn;
}

Strings sampleCells(const EmbeddingState &state, const EmbeddingPanel &panel, Index point)
{
    const bool isSource = point < panel.sourceSize;
    return {isSource ? "source" : "target", isSource ? state.task.source() : state.task.target(),
            std::to_string(isSource ? point : point - panel.sourceSize),
            classNameOf(panel, panel.labels[point])};
}

/// A row for each point of each panel.
DataTable embeddingTable(const EmbeddingState &state)
{
    DataTable table{{"panel", "domain", "dataset", "row", "class", "predicted", "confidence",
                     "selected", "x", "y"}};
    if (state.options.dimensions == 3)
        table[0].emplace_back("z");
    for (const auto &[title, panel, notice, score] : state.panels) {
        for (Index point = 0; panel && point < panel->size(); ++point) {
            Strings &cells = table.emplace_back(Strings{title.toStdString()});
            cells.append_range(sampleCells(state, *panel, point));
            const int predicted = panel->predicted[point];
            cells.push_back(classNameOf(*panel, predicted));
            cells.push_back(predicted == noLabel ? ""
                                                 : fmt::format("{}", panel->confidence[point]));
            cells.emplace_back(std::ranges::binary_search(state.selected, point) ? "1" : "0");
            for (const double value : panel->coordinates.row(point))
                cells.push_back(fmt::format("{:.7g}", value));
        }
    }
    return table;
}

} // namespace

const EmbeddingPanel *EmbeddingState::samples() const
{
    const auto found =
        std::ranges::find_if(panels, [](const ShownPanel &shown) { return bool(shown.panel); });
    return found == panels.end() ? nullptr : found->panel.get();
}

QString EmbeddingState::describeSide(bool isSource) const
{
    const QString role = showsCodes ? (isSource ? QObject::tr("Database") : QObject::tr("Queries"))
                                    : (isSource ? QObject::tr("Source") : QObject::tr("Target"));
    return role + ": " + qs(isSource ? task.source() : task.target());
}

std::string classNameOf(const EmbeddingPanel &panel, int label)
{
    return label == noLabel ? "" : panel.classNames[label];
}

Content embeddingContent(const EmbeddingState &state, const FigureStyle &style)
{
    auto panels = std::make_shared<std::vector<DrawnPanel>>();
    for (int index = 0; index < std::ssize(state.panels); ++index)
        panels->push_back(drawnPanel(state, index, style));
    // A blank score keeps a panel in line with those that have one.
    if (std::ranges::any_of(*panels,
                            [](const DrawnPanel &panel) { return !panel.accuracy.isEmpty(); })) {
        for (DrawnPanel &panel : *panels)
            panel.accuracy = panel.accuracy.isEmpty() ? " " : panel.accuracy;
    }
    const auto domains = domainLegend(state, style);
    const auto classes = state.colouring == Colouring::Class ? classLegend(state, style)
                                                             : std::vector<LegendEntry>();
    const Figure figure = [=, caption = captionOf(state),
                           byConfidence = state.colouring == Colouring::Confidence](Canvas &canvas,
                                                                                    QRectF area) {
        canvas.takeCaption(area, caption);
        takeLegend(canvas, area, classes);
        if (byConfidence)
            takeColourScale(canvas, area,
                            {QObject::tr("Confidence"), "0", "1", &FigureStyle::ramp});
        takeLegend(canvas, area, domains);
        takeBottom(area, 6);
        const std::vector<QRectF> cells = gridOf(area, panels->size(), 1, 8);
        for (std::size_t i = 0; i < cells.size(); ++i)
            (*panels)[i].draw(canvas, cells[i]);
    };
    return {figure,
            [state] { return embeddingTable(state); },
            {},
            {panels->size(), 1.05, 160, lengthOf(domains) + lengthOf(classes)}};
}

DataTable selectionTable(const EmbeddingState &state)
{
    DataTable table{{"domain", "dataset", "row", "class"}};
    for (const Index point : state.selected)
        table.push_back(sampleCells(state, *state.samples(), point));
    for (const auto &[title, panel, notice, score] : state.panels) {
        if (!panel)
            continue;
        table[0].push_back("predicted by " + title.toStdString());
        for (std::size_t i = 0; i < state.selected.size(); ++i)
            table[i + 1].push_back(classNameOf(*panel, panel->predicted[state.selected[i]]));
    }
    return table;
}

} // namespace shiftlab
