#include "core/kinds/retrieval/Retrieval.h"
#include "widgets/document/Document.h"
#include "widgets/views/common/SampleStrip.h"
#include "widgets/views/common/Spaces.h"
#include "widgets/views/retrieval/RetrievalView.h"

namespace shiftlab {
namespace {

struct Change
{
    Index row = 0;
    double before = 0;
    double after = 0;

    double gain() const { return after - before; }
};

/// Of the queries that both score, the most helped first.
std::vector<Change> changesBetween(const Rankings &baseline, const Rankings &method)
{
    std::map<Index, double> before;
    for (Index query = 0; query < baseline.size(); ++query) {
        if (const auto precision = baseline.averagePrecisionOf(query))
            before[baseline.queryRow(query)] = *precision;
    }
    std::vector<Change> changes;
    for (Index query = 0; query < method.size(); ++query) {
        const Index row = method.queryRow(query);
        if (const auto after = method.averagePrecisionOf(query); after && before.contains(row))
            changes.push_back({row, before[row], *after});
    }
    std::ranges::stable_sort(changes, std::greater(), &Change::gain);
    return changes;
}

} // namespace

Content RetrievalView::changesPage()
{
    const RankedRun &method = chosenAmong(m_runs, "run", std::ssize(m_runs) - 1);
    const RankedRun &baseline = chosenAmong(m_runs, "baseline", 0);
    if (&method == &baseline)
        return Content::saying(tr("This compares two runs, such as SLEM and cosine."));
    const std::vector<Change> changes = changesBetween(baseline.rankings, method.rankings);
    const auto stripFor = [&](const QString &title, auto ordered, double sign) {
        const auto counts = [sign](const Change &change) { return sign * change.gain() > 0; };
        Strip strip{.title = title,
                    .figure = tr("%1 of %2 queries")
                                  .arg(std::ranges::count_if(changes, counts))
                                  .arg(changes.size()),
                    .notice = tr("None")};
        for (const Change &change :
             ordered | std::views::filter(counts) | std::views::take(StripsFigure::mostTiles)) {
            Tile &tile = strip.tiles.emplace_back(tileOf(task().queries, change.row, "query"));
            tile.caption =
                QString("%1 → %2").arg(qRound(100 * change.before)).arg(qRound(100 * change.after));
            tile.tip << baseline.title + ": " + formatPercent(100 * change.before)
                     << method.title + ": " + formatPercent(100 * change.after);
        }
        return strip;
    };
    const StripsFigure figure{
        .strips = {stripFor(tr("Most helped"), std::views::all(changes), 1),
                   stripFor(tr("Most hurt"), std::views::reverse(changes), -1)},
        .caption = tr("Average precision in percent, from %1 to %2. Click a query for its results.")
                       .arg(baseline.title, method.title)};
    const auto data = [changes, queries = document().dataset(task().queries),
                       headings = Strings{"query", "name", baseline.title.toStdString(),
                                          method.title.toStdString()}] {
        DataTable table{headings};
        for (const auto &[row, before, after] : changes)
            table.push_back({std::to_string(row), sampleName(queries.get(), row).toStdString(),
                             formatReal(100 * before), formatReal(100 * after)});
        return table;
    };
    return {figure, data};
}

} // namespace shiftlab
