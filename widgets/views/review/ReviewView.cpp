#include "widgets/views/review/ReviewView.h"

#include "core/analysis/Reference.h"
#include "core/analysis/Suggestions.h"
#include "core/analysis/Verdict.h"
#include "core/session/Refit.h"
#include "widgets/document/Document.h"
#include "widgets/document/RunHistory.h"
#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"
#include "widgets/views/common/Controls.h"
#include "widgets/views/common/TaskPicker.h"
#include "widgets/views/review/ClassPalette.h"
#include "widgets/views/review/PictureGrid.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QTableView>

#include <fmt/ranges.h>
#include <ranges>

namespace shiftlab {

namespace {

const std::string suggestedPrefix = "suggested in ";

} // namespace

ReviewView::ReviewView(Document &document, RunHistory &history)
    : m_document(document),
      m_history(history),
      m_controls(new Controls),
      m_task(new TaskPicker(document, &Adaptation::info())),
      m_search(new QLineEdit),
      m_pages(new QStackedWidget),
      m_notice(hintLabel()),
      m_grid(new PictureGrid(m_model)),
      m_table(new QTableView),
      m_palette(new ClassPalette),
      m_status(hintLabel())
{
    m_grid->setObjectName("review-grid");
    m_table->setObjectName("review-table");
    m_table->setModel(&m_model);
    m_table->setSelectionModel(m_grid->selectionModel());
    styleTable(*m_table);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->horizontalHeader()->setResizeContentsPrecision(30);
    m_notice->setAlignment(Qt::AlignCenter);
    m_status->setMargin(6);
    m_status->setObjectName("review-status");
    for (QWidget *page : std::array<QWidget *, 3>{m_notice, m_grid, m_table}) {
        m_pages->addWidget(page);
        page->installEventFilter(this);
    }
    addControls();

    auto *middle = new QHBoxLayout;
    middle->addWidget(m_pages, 1);
    middle->addWidget(m_palette);
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(m_controls);
    rows->addLayout(middle, 1);
    rows->addWidget(m_status);

    connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ReviewView::writeSelection);
    connect(m_palette, &ClassPalette::chosen, this, [this](const std::string &name) {
        if (!name.empty())
            label([&](Index) { return name; }, true);
        sampleView().setFocus();
    });
    for (const Job *job : {&m_scoring, &m_suggesting})
        connect(job, &Job::failed, m_status, &QLabel::setText);
    followDocument();
}

void ReviewView::addControls()
{
    Controls &bar = *m_controls;
    const auto addButton = [&](const char *name, const QString &text, const QString &help,
                               const std::function<void()> &action) {
        auto *button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(help);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, action);
        bar.add(button);
        return button;
    };
    bar.add(m_task);
    bar.addChoice("run", {});
    addButton("suggest", tr("Suggest %1").arg(labellingBatch),
              tr("Show the samples that are most worth labelling"), [this] { suggest(); });
    addButton("audit", tr("Audit %1").arg(labellingBatch),
              tr("Label random samples, to measure the accuracy. No method learns from these."),
              [this] { audit(); });
    QPushButton *refit = addButton(
        "refit", tr("Refit"), tr("Run this task's methods again with all your labels"), [this] {
            if (m_run)
                Q_EMIT refitRequested(m_run->spec.task);
        });
    makePrimary(*refit);
    m_refit = refit;

    bar.addSpace();

    bar.addRow();
    bar.addChoice("scope", tr("Show"),
                  {{"all", tr("All samples")},
                   {"suggested", tr("Suggested")},
                   {"audit", tr("The audit")},
                   {"unlabelled", tr("Unlabelled")},
                   {"labelled", tr("Labelled")},
                   {"selected", tr("Selected")}});
    bar.addChoice("class", {});
    bar.addChoice("sort", tr("Sort by"),
                  {{"doubt", tr("Doubt")},
                   {"disagreement", tr("Disagreement")},
                   {"unfamiliarity", tr("Unfamiliarity")},
                   {"file", tr("File order")}});
    m_search->setObjectName("review-search");
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_search->setMaximumWidth(190);
    bar.add(m_search);
    bar.addSpace();
    bar.addSlider("zoom", tr("Zoom"), {}, 0.25);

    connect(m_search, &QLineEdit::textChanged, this, &ReviewView::showRows);
    connect(m_controls, &Controls::changed, this, [this](const std::string &key) {
        if (key == "run" || key == "zoom")
            refresh();
        else
            showRows();
    });
}

void ReviewView::followDocument()
{
    for (const auto signal : {&Document::runsChanged, &Document::datasetsChanged,
                              &Document::planChanged, &Document::shownTaskChanged})
        connect(&m_document, signal, &m_refreshSoon, &Debounce::request);
    connect(&m_document, &Document::labelsChanged, this, &ReviewView::showLabels);
    connect(&m_document, &Document::selectionChanged, this, &ReviewView::readSelection);
    connect(&m_document, &Document::aboutToSave, this, [this] {
        ViewState state{m_controls->settings()};
        for (const auto &[dataset, rows] : m_suggested)
            state.settings[suggestedPrefix + dataset] = fmt::format("{}", fmt::join(rows, " "));
        m_document.setViewState(id(), std::move(state));
    });
    connect(&m_document, &Document::replaced, this, [this] {
        m_suggesting.abandon();
        m_scoring.abandon();
        m_run.reset();
        m_scoredRuns.clear();
        m_samples = {};
        m_suggested.clear();
        m_search->clear();
        const ViewState state = m_document.viewState(id());
        m_controls->setSettings(state.settings);
        for (const auto &[key, text] : state.settings) {
            for (const QString &row : key.starts_with(suggestedPrefix)
                                          ? qs(text).split(' ', Qt::SkipEmptyParts)
                                          : QStringList())
                m_suggested[key.substr(suggestedPrefix.size())].push_back(row.toLongLong());
        }
        showRows();
    });
}

void ReviewView::setControls(const Parameters &values)
{
    Parameters settings = values;
    settings.insert_range(m_controls->settings());
    m_controls->setSettings(settings);
}

void ReviewView::review(const RunResult &run, ReviewScope scope, ReviewSort sort)
{
    // The run is not pinned, so that a refit's run takes its place.
    m_document.showTask(run.spec.task);
    setControls({{"run", ""}, {"class", ""}, {"scope", nameOf(scope)}, {"sort", nameOf(sort)}});
    m_search->clear();
    chooseRun();
    showRows();
    sampleView().setFocus();
}

void ReviewView::suggest()
{
    if (!m_samples.dataset)
        return;
    const std::string target = m_samples.dataset->name;
    m_status->setText(tr("Choosing the samples most worth labelling…"));
    m_suggesting.start(
        [run = m_run, labelling = m_document.session().labelling(target),
         workspace = m_document.workspace()](JobContext &context) {
            return suggestRows(*run, labelling, labellingBatch, *workspace, context.stop());
        },
        [this, target, run = m_run](const Indices &rows) {
            m_suggested[target] = rows;
            review(*run, ReviewScope::Suggested, ReviewSort::Doubt);
            sampleView().setCurrentIndex(m_model.index(0, 0));
        });
}

void ReviewView::audit()
{
    if (!m_samples.dataset)
        return;
    const Dataset &target = *m_samples.dataset;
    Labelling labelling = m_document.session().labelling(target.name);
    if (labelling.forAudit().size() == labelling.audit.size()) {
        labelling.extendAudit(target.size(), labellingBatch);
        m_history.label(target.name, labelling, "drawing an audit");
    }
    review(*SharedRun(m_run), ReviewScope::Audit, ReviewSort::Doubt);
    const auto isOpen = [&](Index row) { return !labelling.labels.contains(row); };
    sampleView().setCurrentIndex(m_model.index(
        int(std::ranges::find_if(m_model.rows(), isOpen) - m_model.rows().begin()), 0));
}

void ReviewView::refresh()
{
    if (!isVisible())
        return;
    m_workspace = m_document.workspace();
    m_grid->setSide(int(std::lerp(PictureGrid::smallestSide, PictureGrid::largestSide,
                                  m_controls->number("zoom"))));
    const ReviewedSamples before{m_samples.dataset, m_samples.outcome};
    chooseRun();
    if (!m_samples.dataset || m_samples.dataset != before.dataset
        || m_samples.outcome != before.outcome)
        showRows();
    else
        showLabels();
}

void ReviewView::chooseRun()
{
    const std::vector<SharedRun> runs = runsOnTask(m_document.session().runs, m_task->refresh());
    Controls::Choices choices;
    for (const SharedRun &run : runs) {
        const Index labels = std::ssize(run->spec.as<Adaptation>().task.given);
        choices.emplace_back(std::to_string(run->id),
                             qs(fmt::format("{}: {}{}", run->id, describe(*run),
                                            labels > 0 ? ", " + counted(labels, "label") : "")));
    }
    m_controls->setChoices(
        "run", choices,
        runs.empty() ? 0 : int(std::ranges::find(runs, leadingRunOf(runs)) - runs.begin()));
    const SharedRun run =
        runs.empty() ? nullptr : m_document.session().findRun(int(m_controls->number("run")));
    SharedDataset target = run ? m_document.dataset(run->spec.task.target()) : nullptr;
    if (target && target->size() != run->classified()->predictions.size())
        target.reset();
    if (std::exchange(m_run, run) == run && target == m_samples.dataset && runs == m_scoredRuns)
        return;
    m_scoring.abandon();
    m_scoredRuns = runs;
    m_samples = {};
    if (target) {
        m_samples = {target,
                     {run->outcome, run->classified()},
                     {},
                     run->classified()->predictions.unfamiliarity};
        scoreSamples(runs);
    }
}

void ReviewView::scoreSamples(const std::vector<SharedRun> &runs)
{
    const auto score = [run = m_run, runs, samples = m_samples,
                        workspace = m_document.workspace()](JobContext &context) mutable {
        std::vector<const Classified *> others;
        for (const SharedRun &other : runs) {
            if (other != run && other->spec.task == run->spec.task)
                others.push_back(other->classified());
        }
        samples.disagreement = disagreementWith(*samples.outcome, others);
        samples.unfamiliarity = unfamiliarityFor(*run, runs, *workspace, context.stop());
        return samples;
    };
    m_scoring.start(score, [this](ReviewedSamples scored) {
        const bool showsMore = scored.unfamiliarity != m_model.samples().unfamiliarity
                               || m_controls->value("sort") == nameOf(ReviewSort::Disagreement);
        m_samples = std::move(scored);
        if (showsMore)
            showRows();
    });
}

void ReviewView::showRows()
{
    const bool isReady = m_samples.dataset != nullptr;
    for (QWidget *part : std::array<QWidget *, 3>{m_controls, m_palette, m_status})
        part->setVisible(m_run || (part == m_controls && m_task->count() > 1));
    if (!isReady) {
        m_model.show({}, {});
        showNotice(m_run ? tr("The dataset %1 is not loaded.").arg(qs(m_run->spec.task.target()))
                         : tr("Run a method to see its predictions here, and to label samples."));
        return;
    }
    const Dataset &target = *m_samples.dataset;
    showLabels();
    const ReviewFilter filter{parseChoice<ReviewScope>(m_controls->value("scope"), "the scope"),
                              parseChoice<ReviewSort>(m_controls->value("sort"), "the order"),
                              m_controls->value("class"),
                              m_search->text().toStdString(),
                              m_suggested[target.name],
                              m_document.selection()[target.name]};
    m_controls->setShown("sort", filter.scope != ReviewScope::Suggested
                                     && filter.scope != ReviewScope::Audit);
    m_controls->setShown("zoom", target.images != nullptr);
    m_model.show(m_samples,
                 rowsToReview(m_samples, m_document.session().labelling(target.name), filter));
    if (m_model.rows().empty())
        showNotice(tr("No sample is of this kind."));
    else
        m_pages->setCurrentWidget(&sampleView());
    if (!target.images) {
        m_table->setColumnHidden(ReviewModel::Unfamiliarity,
                                 std::ranges::none_of(m_samples.unfamiliarity, [](float score) {
                                     return score > unfamiliarAbove;
                                 }));
        m_table->resizeColumnsToContents();
    }
    readSelection();
    showLabels();
}

void ReviewView::showLabels()
{
    if (!m_samples.dataset)
        return;
    const Labelling &labelling = m_document.session().labelling(m_samples.dataset->name);
    m_model.setLabelling(labelling);

    // The source's classes keep their keys when a refit learns new ones.
    Strings known;
    for (const std::string &name : m_run->spec.task.on(Side::Source)) {
        if (const SharedDataset source = m_document.dataset(name))
            labelsAmong(*source, known);
    }
    m_palette->setClasses(known, labelling);
    Controls::Choices classes{{"", tr("Any class")}};
    for (const std::string &name : m_palette->classes())
        classes.emplace_back(name, qs(name));
    m_controls->setChoices("class", classes);

    m_refit->setEnabled(!refitsOf(m_run->spec.task, m_document.session()).empty());
    QString status = tr("%1 of %2 samples shown. %3 to learn from")
                         .arg(m_model.rowCount())
                         .arg(m_samples.dataset->size())
                         .arg(qs(counted(std::ssize(labelling.forTraining()), "label")));
    if (!labelling.audit.empty())
        status += tr(", and %1 of %2 in the audit")
                      .arg(labelling.forAudit().size())
                      .arg(labelling.audit.size());
    m_status->setText(status + '.');
}

void ReviewView::showNotice(const QString &text)
{
    m_notice->setText(text);
    m_pages->setCurrentWidget(m_notice);
}

bool ReviewView::isBusy() const
{
    return m_refreshSoon.isActive() || m_scoring.isRunning() || m_suggesting.isRunning()
           || m_grid->isBusy();
}

void ReviewView::exportTo(const Path &file, QSize /*size*/)
{
    const std::string extension = lowerCase(file.extension().string());
    if (!m_run)
        throw InputError("the review has nothing to export until a run has finished");
    if (extension == ".csv") {
        writeFileAtomically(
            file, {m_document.session().predictionsCsv(*m_run, Probabilities::OfEveryClass)});
    } else if (extension == ".png") {
        QBuffer bytes;
        m_pages->grab().save(&bytes, "PNG");
        writeFileAtomically(file, {bytes.data()});
    } else {
        throw InputError("{}: the review is saved as .csv or .png", file.string());
    }
}

void ReviewView::showEvent(QShowEvent * /*event*/)
{
    m_refreshSoon.request();
    if (m_controls->value("scope") == nameOf(ReviewScope::Selected))
        showRows();
}

void ReviewView::hideEvent(QHideEvent * /*event*/)
{
    m_workspace.reset();
}

} // namespace shiftlab
