#include "core/base/Hash.h"
#include "core/data/images/ImageFiles.h"
#include "core/kinds/retrieval/Retrieval.h"
#include "core/session/PictureQuery.h"
#include "widgets/document/Document.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/retrieval/RetrievalView.h"

#include <QDateTime>
#include <QFileInfo>

namespace shiftlab {

namespace {

constexpr Index resultsKept = 100;
constexpr Index choicesEachSide = 40;

Strings namesOf(const SharedDataset &dataset)
{
    return dataset ? dataset->sampleNames : Strings();
}

} // namespace

Cached<Rankings> RetrievalView::searchAnew(const RankedRun &each)
{
    const SharedRun run = each.run;
    if (m_query.picture.empty()) {
        const SharedDataset dataset = document().dataset(m_query.dataset);
        const bool inDatabase = m_query.dataset == task().database;
        const auto search = [=, row = m_query.row](JobContext &context) {
            const SearchIndex &index = run->outcomeAs<Retrieved>()->index;
            if (inDatabase && row < index.database.size())
                return index.rank(index.database, {row}, {{row}, {{.itself = row}}}, resultsKept, 1,
                                  {context, "searching"});
            if (!dataset || row >= dataset->size())
                throw InputError("the queries are not loaded");
            return index.search((*index.queryInput.columns)(*dataset)->row(row), resultsKept,
                                context);
        };
        return cache().get<Rankings>(fmt::format("{} {} {}", each.key, inDatabase, m_query.row),
                                     search);
    }
    const std::string backbone = backboneOfQueries(document().session(), *run);
    const QDateTime modified = QFileInfo(qs(m_query.picture)).lastModified();
    const Cached<Matrix> features = cache().get<Matrix>(
        fmt::format("{} {} {}", m_query.picture, modified.toMSecsSinceEpoch(), backbone),
        [backbone, file = m_query.picture](JobContext &context) {
            return pictureFeatures(file, backbone, context);
        });
    if (!features.value)
        return {.problem = features.problem};
    return cache().get<Rankings>(fmt::format("{} {:x}", each.key, hashOf(*features.value)),
                                 [run, row = features.value](JobContext &context) {
                                     return run->outcomeAs<Retrieved>()->index.search(
                                         *row, resultsKept, context);
                                 });
}

Strip RetrievalView::stripOf(const RankedRun &each)
{
    Strip strip{.title = each.title};
    std::vector<Rankings::Result> results;
    if (const std::optional<Index> place = placeIn(each.rankings)) {
        results = each.rankings.resultsOf(*place);
        if (const auto precision = each.rankings.averagePrecisionOf(*place))
            strip.figure = tr("average precision %1 (mAP %2)")
                               .arg(formatPercent(100 * *precision),
                                    formatPercent(scoreOf(each.run->scores, mapScore)));
        strip.notice = tr("The database holds nothing else.");
    } else if (const Cached<Rankings> found = searchAnew(each); found.value) {
        results = found.value->resultsOf(0);
        m_searches.emplace_back(each.title.toStdString(), *found.value);
    } else {
        strip.notice = found.problem.empty() ? tr("Searching…") : qs(found.problem);
    }
    for (const auto &[row, score, relevancy] :
         results | std::views::take(StripsFigure::mostTiles)) {
        Tile &tile = strip.tiles.emplace_back(tileOf(task().database, row, "result"));
        tile.relevancy = relevancy;
        tile.caption = QString::number(score, 'f', 3);
        tile.tip << tr("rank %1, similarity %2").arg(strip.tiles.size()).arg(score, 0, 'f', 4)
                 << tr("Click to search with it");
    }
    return strip;
}

std::vector<Tile> RetrievalView::queryChoices()
{
    const Rankings &rankings = m_runs.front().rankings;
    const std::optional<Index> place = placeIn(rankings);
    const Index centre = place.value_or(0);
    std::vector<Tile> choices;
    for (Index query = std::max<Index>(0, centre - choicesEachSide);
         query < std::min(rankings.size(), centre + choicesEachSide); ++query) {
        choices.push_back(tileOf(task().queries, rankings.queryRow(query), "query"));
        choices.back().isChosen = query == place;
    }
    return choices;
}

Content RetrievalView::resultsPage()
{
    StripsFigure figure{.choices = queryChoices(), .caption = caption()};
    m_searches.clear();
    for (const RankedRun &each : m_runs)
        figure.strips.push_back(stripOf(each));
    if (m_query.picture.empty()) {
        figure.query = tileOf(m_query.dataset, m_query.row, "");
    } else {
        if (m_picture.first != m_query.picture)
            m_picture = {m_query.picture,
                         std::make_shared<ImageFiles>(std::vector<Path>{m_query.picture})};
        figure.query = {.name = qs(Path(m_query.picture).filename()),
                        .picture = thumbnailOf("picture", m_picture.second, 0)};
    }
    figure.query->caption = figure.query->picture.isNull() ? QString() : figure.query->name;

    // The table has every query of the runs, or else the one that is not among them.
    const auto data = [runs = m_runs, searches = m_searches, query = m_query,
                       name = figure.query->name.toStdString(),
                       queries = document().dataset(task().queries),
                       database = document().dataset(task().database)] {
        RankingsTable table;
        for (auto [title, rankings] : searches) {
            rankings.queries = share(Matrix::Constant(1, 1, double(query.row)));
            table.add(title, rankings, Strings(query.row + 1, name), namesOf(database));
        }
        for (std::size_t i = 0; searches.empty() && i < runs.size(); ++i)
            table.add(runs[i].title.toStdString(), runs[i].rankings, namesOf(queries),
                      namesOf(database));
        return table.rows;
    };
    return {figure, data, {}, {.aspect = 4.0 / double(m_runs.size()), .legendLength = 250}};
}

} // namespace shiftlab
