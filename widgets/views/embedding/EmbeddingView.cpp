#include "widgets/views/embedding/EmbeddingView.h"

#include "core/run/Registry.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/Spaces.h"

#include <QAbstractButton>
#include <QLayout>
#include <QShortcut>

namespace shiftlab {

EmbeddingView::EmbeddingView(Document &document)
    : FigureView(document, "embedding", tr("Embedding")), m_strip(new SampleStrip)
{
    layout()->addWidget(m_strip);
    addControls();

    const FigureWidget *figure = &figureWidget();
    connect(figure, &FigureWidget::hovered, this, &EmbeddingView::showCard);
    connect(figure, &FigureWidget::viewportClicked, this, &EmbeddingView::showNeighbours);
    connect(figure, &FigureWidget::lassoed, this,
            [this](const Viewport &viewport, const QPolygonF &outline, bool adding) {
                if (panelIn(viewport))
                    select(viewport.pickWithin(outline), adding);
            });
    connect(figure, &FigureWidget::hotspotClicked, this, &EmbeddingView::useLegend);
    connect(m_strip, &SampleStrip::closed, this, &EmbeddingView::clearNeighbours);
    connect(m_strip, &SampleStrip::pictureArrived, this, [this] {
        if (Card card = figureWidget().card(); !card.rings.empty()) {
            card.picture = m_strip->pictureOf(m_hovered.first, m_hovered.second);
            figureWidget().setCard(std::move(card));
        }
    });
    connect(&m_neighbourJob, &Job::failed, this, [this](const QString &message) {
        m_strip->setSamples(tr("The nearest source samples cannot be found: %1").arg(message), {});
    });
    connect(&document, &Document::selectionChanged, this, [this] { invalidate(); });
    new QShortcut(
        Qt::Key_Escape, this, this,
        [this] {
            clearNeighbours();
            this->document().setSelection({});
        },
        Qt::WidgetWithChildrenShortcut);
}

void EmbeddingView::addControls()
{
    Controls &bar = controls();
    addPickers();
    bar.addCheck("before", tr("Before adaptation"), true);
    Controls::Choices kinds;
    for (const ProjectionKind kind : allValues<ProjectionKind>())
        kinds.emplace_back(nameOf(kind), qs(describe(kind)));
    bar.addChoice("projection", {}, kinds);
    bar.addChoice("dimensions", {}, {{"2", tr("2-D")}, {"3", tr("3-D")}});
    for (const std::string_view key : {"perplexity", "neighbours", "seed"})
        bar.addNumber(*std::ranges::find(projectionSchema().parameters, key, &Parameter::key));
    addProgress();
    bar.addRow();
    bar.addChoice("colouring", tr("Colour"),
                  {{"class", tr("Class")},
                   {"domain", tr("Domain")},
                   {"outcome", tr("Right or wrong")},
                   {"confidence", tr("Confidence")}});
    bar.addCheck("labels", tr("Labels"), true);
    bar.addCheck("equal-axes", tr("Equal axes"), false);
    bar.addChoice(
        "filter", {},
        {{"all", tr("All samples")}, {"fixed", tr("Fixed by")}, {"broken", tr("Broken by")}});
    bar.addChoice("filter-run", {});
    bar.addChoice("filter-against", tr("against"));
    bar.addSlider("morph", tr("Before"), tr("After"), 1);
    bar.addSpace();
    bar.addCheck("lasso", tr("Lasso"), false);
    bar.findChild<QWidget *>("lasso")->setToolTip(
        tr("Drag to select; or hold Shift. Ctrl adds to the selection, and Esc clears it."));
    connect(
        bar.addButton("export-selection", tr("Export…"), tr("Save the selected samples as CSV")),
        &QAbstractButton::clicked, this, &EmbeddingView::exportSelection);
}

void EmbeddingView::updateControls()
{
    Controls &bar = controls();
    const ProjectionKind kind = m_state.options.kind;
    bar.setShown("perplexity", kind == ProjectionKind::Tsne);
    bar.setShown("neighbours", kind == ProjectionKind::Umap);
    bar.setShown("seed", kind != ProjectionKind::Pca);
    bar.setShown("equal-axes", m_state.options.dimensions == 2);
    bar.setShown("morph", bar.value("filter") == "all");
    bar.setShown("labels", m_state.colouring == Colouring::Class);
    bar.setChoices("filter-run", choicesOf(m_spaces), int(m_spaces.size()) - 1);
    bar.setChoices("filter-against", choicesOf(m_spaces));
    for (const char *key : {"filter-run", "filter-against"})
        bar.setShown(key, bar.value("filter") != "all");
    bar.findChild<QWidget *>("morph")->setEnabled(
        bar.value("filter") == "all" && m_spaces.size() > 1 && m_state.panels[0].panel);
    figureWidget().setLasso(bar.isChecked("lasso") ? FigureWidget::Lasso::Always
                                                   : FigureWidget::Lasso::WithShift);
}

ProjectionOptions EmbeddingView::options() const
{
    Parameters values;
    for (const Parameter &parameter : projectionSchema().parameters)
        values[parameter.key] = controls().value(parameter.key);
    return usedOptions(values);
}

ShownPanel EmbeddingView::panelOf(const Space &space, const std::string &inputs,
                                  const SharedPanel &reference)
{
    const auto work = [this, space, inputs, reference,
                       options = m_state.options](JobContext &context) {
        return embedSpace(
            space, options, reference, context.stop(),
            [&](const EmbeddingPanel &panel, double fraction) {
                context.report(fraction, {});
                context.post([this, inputs, frame = std::make_shared<const EmbeddingPanel>(panel)] {
                    m_frame = {inputs, frame};
                    invalidate(true);
                });
            });
    };
    const auto [panel, problem] = cache().get<EmbeddingPanel>(inputs, work);
    if (panel || !problem.empty())
        return {qs(space.title), panel, qs(problem)};
    if (m_frame.first == inputs)
        return {qs(space.title), m_frame.second,
                cache().isPaused() ? tr("stopped early") : tr("converging…")};
    return {qs(space.title), nullptr, cache().isPaused() ? tr("Stopped") : tr("Computing…")};
}

std::vector<Space> EmbeddingView::spacesToShow()
{
    const auto [task, runs] = pick();
    std::vector<Space> spaces = spacesOf(document(), runs);

    // A run that does not adapt leads the panels, under its own name and score.
    auto lead = std::ranges::find_if(spaces, &Space::isControl);
    if (lead == spaces.end())
        lead = std::ranges::find(spaces, "baseline",
                                 [](const Space &space) { return space.spec.method.id; });
    const std::optional<Space> input =
        lead == spaces.end() ? inputSpaceOf(document(), task, runs) : std::nullopt;
    controls().setShown("before", input && !spaces.empty());
    m_state.startsUnscored = input && (spaces.empty() || controls().isChecked("before"));
    if (m_state.startsUnscored)
        spaces.insert(spaces.begin(), *input);
    else if (lead != spaces.end())
        std::rotate(spaces.begin(), lead, lead + 1);
    return spaces;
}

Content EmbeddingView::compose()
{
    const std::vector<Space> before = std::exchange(m_spaces, spacesToShow());
    if (!std::ranges::equal(before, m_spaces, {}, &Space::key, &Space::key))
        clearNeighbours();
    if (std::exchange(m_state.options, options()) != m_state.options)
        cache().resume();
    m_state.colouring = parseChoice<Colouring>(controls().value("colouring"), "the colouring");
    m_state.labelsClasses = controls().isChecked("labels");

    m_state.hasEqualAxes = controls().isChecked("equal-axes");
    m_state.panels.clear();
    SharedPanel reference;
    std::string referenceKey;
    for (const Space &space : m_spaces) {
        const std::string inputs = embeddingKey(space.key, m_state.options, referenceKey);
        ShownPanel &shown = m_state.panels.emplace_back(panelOf(space, inputs, reference));
        if (space.run && !(m_state.startsUnscored && m_state.panels.size() == 1))
            shown.score = scoreTextOf(*space.run);
        if (shown.panel && space.run && !findMethod(space.spec.method.id)
            && !space.run->classified()->stored)
            shown.notice = tr("on the input features");
        if (!reference && m_state.panels.back().panel) {
            reference = m_state.panels.back().panel;
            referenceKey = space.key;
        }
    }
    updateControls();
    m_state.morph =
        controls().findChild<QWidget *>("morph")->isEnabled() ? controls().number("morph") : 1;
    followSelection();
    m_state.showsCodes = &document().kind() == &Retrieval::info();
    if (m_spaces.empty() && m_state.showsCodes)
        return Content::saying(tr("Run a retrieval method to see its codes."));
    if (m_spaces.empty())
        return Content::saying(tr("Import a source and a target to see their samples together."));
    if (!m_state.samples())
        return Content::saying(m_state.panels.front().notice);

    const std::string samplesKey = joined(m_state.samples()->classNames);
    if (std::exchange(m_samplesKey, samplesKey) != samplesKey)
        m_state.hidden.clear();
    applyFilter();
    return embeddingContent(m_state, FigureStyle::current());
}

void EmbeddingView::saveSettings(Parameters &settings) const
{
    settings["hidden"] = joined(m_state.hidden | std::views::transform(formatReal), " ");
    settings["hidden among"] = m_samplesKey;
}

void EmbeddingView::restoreSettings(Parameters &settings)
{
    m_state.hidden.clear();
    for (const QString &label : qs(settings["hidden"]).split(' ', Qt::SkipEmptyParts))
        m_state.hidden.push_back(label.toInt());
    m_samplesKey = settings["hidden among"];
}

void EmbeddingView::applyFilter()
{
    m_state.filtered.reset();
    const auto chosen = [&](const char *key) -> const ShownPanel & {
        return m_state.panels[std::ranges::find(m_spaces, controls().value(key), &Space::key)
                              - m_spaces.begin()];
    };
    const ShownPanel &run = chosen("filter-run");
    const ShownPanel &other = chosen("filter-against");
    const std::string filter = controls().value("filter");
    if (filter == "all" || !run.panel || !other.panel)
        return;
    const bool fixed = filter == "fixed";
    m_state.filtered =
        fixed ? fixedPoints(*other.panel, *run.panel) : fixedPoints(*run.panel, *other.panel);
    m_state.filterText =
        (fixed ? tr("%1 right with %2 and wrong with %3.")
               : tr("%1 wrong with %2 and right with %3."))
            .arg(qs(counted(std::ssize(*m_state.filtered), "sample")), run.title, other.title);
}

void EmbeddingView::followSelection()
{
    m_state.selected.clear();
    if (const EmbeddingPanel *samples = m_state.samples()) {
        m_state.task = m_spaces.front().spec.task;
        SampleSelection selection = document().selection();
        for (const Index row : selection[m_state.task.source()]) {
            if (row < samples->sourceSize)
                m_state.selected.push_back(row);
        }
        for (const Index row : selection[m_state.task.target()]) {
            if (samples->sourceSize + row < samples->size())
                m_state.selected.push_back(samples->sourceSize + row);
        }
    }
    controls().findChild<QWidget *>("export-selection")->setEnabled(!m_state.selected.empty());
}

} // namespace shiftlab
