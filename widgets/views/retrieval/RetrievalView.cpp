#include "widgets/views/retrieval/RetrievalView.h"

#include "core/data/images/ImageFiles.h"
#include "core/kinds/retrieval/Retrieval.h"
#include "widgets/document/Document.h"
#include "widgets/forms/FileDialogs.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/SampleStrip.h"
#include "widgets/views/common/Spaces.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QToolTip>

namespace shiftlab {
namespace {

constexpr int thumbnailSide = 160;

/// Empty unless the drag holds one picture file. Anything else is left to the window to import.
Path pictureIn(const QMimeData &data)
{
    const Path file = data.urls().size() == 1 ? pathOf(data.urls().front().toLocalFile()) : Path();
    return isImageName(file.string()) ? file : Path();
}

} // namespace

RetrievalView::RetrievalView(Document &document)
    : FigureView(document, "retrieval", tr("Retrieval")), m_find(new QLineEdit)
{
    setAcceptDrops(true);
    Controls &bar = controls();

    bar.addChoice("page", {},
                  {{"results", tr("Ranked results")},
                   {"curves", tr("Precision and recall")},
                   {"changes", tr("Helped and hurt")},
                   {"rank", tr("Effect of rank")}});
    addPickers(&Retrieval::info());
    bar.addChoice("run", {});
    bar.addChoice("baseline", tr("against"));
    QAbstractButton *previous = bar.addButton("previous", "◀", tr("The previous query (Page Up)"));
    QAbstractButton *next = bar.addButton("next", "▶", tr("The next query (Page Down)"));
    previous->setShortcut(Qt::Key_PageUp);
    next->setShortcut(Qt::Key_PageDown);
    m_find->setObjectName("find-query");
    m_find->setPlaceholderText(tr("Find a name, class or row"));
    m_find->setAccessibleName(m_find->placeholderText());
    m_find->setMaximumWidth(190);
    bar.add(m_find);
    QAbstractButton *open = bar.addButton(
        "picture", tr("Picture…"), tr("Search with any picture. You can also drop it here."));
    addProgress();

    connect(previous, &QAbstractButton::clicked, this, [this] { stepQuery(-1); });
    connect(next, &QAbstractButton::clicked, this, [this] { stepQuery(1); });
    connect(m_find, &QLineEdit::returnPressed, this, &RetrievalView::findQuery);
    connect(open, &QAbstractButton::clicked, this, [this] {
        if (const Path file = askOpenPath(*this, FileKind::Data, tr("Search with a picture"));
            !file.empty())
            searchWithPicture(file);
    });
    connect(&figureWidget(), &FigureWidget::hotspotClicked, this, [this](const Hotspot &spot) {
        if (!m_runs.empty() && (spot.kind == "query" || spot.kind == "result"))
            showQuery({spot.kind == "query" ? task().queries : task().database, spot.ids[0]});
    });
    connect(&document, &Document::runsChanged, this, [this] { m_runs.clear(); });
}

bool RetrievalView::isBusy() const
{
    return FigureView::isBusy()
           || std::ranges::any_of(std::views::values(m_thumbnails), &Thumbnails::isBusy);
}

void RetrievalView::searchWithPicture(const Path &file)
{
    m_picture = {};
    cache().forgetProblems();
    showQuery({.picture = file});
}

void RetrievalView::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(!m_runs.empty() && !pictureIn(*event->mimeData()).empty());
}

void RetrievalView::dropEvent(QDropEvent *event)
{
    searchWithPicture(pictureIn(*event->mimeData()));
    event->acceptProposedAction();
}

void RetrievalView::saveSettings(Parameters &settings) const
{
    settings["query dataset"] = m_query.dataset;
    settings["query row"] = std::to_string(m_query.row);
    settings["query picture"] = m_query.picture;
}

void RetrievalView::restoreSettings(Parameters &settings)
{
    m_query = {settings["query dataset"], qs(settings["query row"]).toLongLong(),
               settings["query picture"]};
}

void RetrievalView::gatherRuns()
{
    std::vector<RankedRun> runs;
    const std::vector<SharedRun> picked = pick().runs;
    runs.reserve(picked.size());
    for (const SharedRun &run : picked) {
        runs.push_back({qs(titleOf(*run, picked.front()->spec)),
                        fmt::format("{} {}", run->id, document().session().spaceKey(run->spec)),
                        run, run->outcomeAs<Retrieved>()->rankings});
    }
    m_runs = std::move(runs);
}

QString RetrievalView::caption() const
{
    const RankedRun &first = m_runs.front();
    const std::string &queries = task().queries;
    std::string text = fmt::format("{} {} from {}", first.rankings.size(),
                                   first.rankings.size() == 1 ? "query" : "queries", queries);
    if (queries != task().database)
        text += ", searching " + task().database;
    return qs(text + '.');
}

Content RetrievalView::compose()
{
    gatherRuns();
    const std::string page = m_runs.empty() ? "" : controls().value("page");
    for (const char *key : {"previous", "next", "picture"})
        controls().setShown(key, page == "results");
    m_find->setVisible(page == "results");
    controls().setShown("run", page == "changes" || page == "rank");
    controls().setShown("baseline", page == "changes");
    if (m_runs.empty())
        return Content::saying(
            tr("Choose a database (D) and negatives (N), and run a method to see what it finds."));

    const bool isOurs = m_query.dataset == task().database || m_query.dataset == task().queries;
    if (m_query.picture.empty() && (!isOurs || m_query.dataset.empty() || m_query.row < 0))
        m_query = {task().queries, m_runs.front().rankings.queryRow(0)};
    if (page == "results")
        return resultsPage();
    if (page == "rank")
        return rankPage();
    const auto isScored = [](const RankedRun &each) { return each.run->scores.contains(mapScore); };
    if (std::ranges::none_of(m_runs, isScored))
        return Content::saying(tr("This needs to know what is relevant: labels, Holidays or "
                                  "UKBench file names, or a ground-truth file."));
    return page == "curves" ? precisionRecallContent(m_runs, caption()) : changesPage();
}

const RankedRun &RetrievalView::chosenAmong(const std::vector<RankedRun> &runs,
                                            const std::string &control, Index fallback)
{
    Controls::Choices choices;
    for (const RankedRun &each : runs)
        choices.emplace_back(each.key, each.title);
    controls().setChoices(control, choices, int(fallback));
    return *std::ranges::find(runs, controls().value(control), &RankedRun::key);
}

std::optional<Index> RetrievalView::placeIn(const Rankings &rankings) const
{
    if (m_query.dataset != task().queries)
        return std::nullopt;
    const std::span rows(rankings.queries->data(), rankings.size());
    const auto found = std::ranges::find(rows, double(m_query.row));
    return found == rows.end() ? std::nullopt : std::optional(found - rows.begin());
}

Tile RetrievalView::tileOf(const std::string &name, Index row, const char *kind)
{
    const SharedDataset dataset = document().dataset(name);
    Tile tile{.name = sampleName(dataset.get(), row), .kind = kind, .row = row};
    if (!dataset || row >= dataset->size())
        return tile;
    if (dataset->images)
        tile.picture = thumbnailOf("dataset " + name, dataset->images, row);
    if (const std::string_view className = dataset->classOf(row); !className.empty())
        tile.tip << tr("class %1").arg(qs(className));
    return tile;
}

QImage RetrievalView::thumbnailOf(const std::string &key, std::shared_ptr<const ImageSet> images,
                                  Index row)
{
    const auto [entry, isNew] =
        m_thumbnails.try_emplace(key, int(thumbnailSide * devicePixelRatio()));
    if (isNew)
        connect(&entry->second, &Thumbnails::arrived, this, [this] { invalidate(); });
    entry->second.setImages(std::move(images));
    return entry->second.of(row).toImage();
}

void RetrievalView::showQuery(Query query)
{
    m_query = std::move(query);
    controls().findChild<QComboBox *>("page")->setCurrentIndex(0);
    invalidate();
}

void RetrievalView::stepQuery(Index step)
{
    if (m_runs.empty())
        return;
    const Rankings &rankings = m_runs.front().rankings;
    const std::optional<Index> place = placeIn(rankings);
    const Index next = place ? (*place + step + rankings.size()) % rankings.size() : 0;
    showQuery({task().queries, rankings.queryRow(next)});
}

void RetrievalView::findQuery()
{
    const SharedDataset queries = m_runs.empty() ? nullptr : document().dataset(task().queries);
    const std::string wanted = lowerCase(trimmed(m_find->text().toStdString()));
    if (!queries || wanted.empty())
        return;
    // From the row after the current one, so that Enter goes on to the next match.
    const auto firstWhere = [&](const auto &matches) -> std::optional<Index> {
        for (Index i = 1; i <= queries->size(); ++i) {
            if (const Index row = (m_query.row + i) % queries->size(); matches(row))
                return row;
        }
        return std::nullopt;
    };
    const auto isExact = [&](Index row) {
        return std::to_string(row) == wanted || lowerCase(queries->classOf(row)) == wanted;
    };
    const auto isInName = [&](Index row) {
        return !queries->sampleNames.empty()
               && lowerCase(queries->sampleNames[row]).contains(wanted);
    };
    if (const auto row = firstWhere(isExact).or_else([&] { return firstWhere(isInName); }))
        showQuery({queries->name, *row});
    else
        QToolTip::showText(m_find->mapToGlobal(m_find->rect().bottomLeft()), tr("No match"),
                           m_find);
}

} // namespace shiftlab
