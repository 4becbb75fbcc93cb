#pragma once

#include "widgets/jobs/Thumbnails.h"
#include "widgets/views/retrieval/RetrievalCharts.h"
#include "widgets/views/retrieval/StripsFigure.h"

class QLineEdit;

namespace shiftlab {

/// What retrieval runs found: each method's ranking for one query, precision against recall, the
/// queries that a method helps and hurts, and SLEM's quality and cost against its rank.
class RetrievalView : public FigureView
{
    Q_OBJECT

public:
    explicit RetrievalView(Document &document);

    bool isBusy() const override;
    void searchWithPicture(const Path &file);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    /// A row of the query dataset or of the database, or else a picture.
    struct Query
    {
        std::string dataset;
        Index row = 0;
        std::string picture;
    };

    Content compose() override;
    void saveSettings(Parameters &settings) const override;
    void restoreSettings(Parameters &settings) override;
    void gatherRuns();
    const RetrievalTask &task() const
    {
        return std::get<RetrievalTask>(m_runs.front().run->spec.task);
    }
    QString caption() const;

    /// The one that a control names; it offers these runs.
    const RankedRun &chosenAmong(const std::vector<RankedRun> &runs, const std::string &control,
                                 Index fallback);

    // Each page has its own file.
    Content resultsPage();
    Content changesPage();
    Content rankPage();
    Strip stripOf(const RankedRun &each);
    Cached<Rankings> searchAnew(const RankedRun &each);
    std::vector<Tile> queryChoices();

    /// The current query's place among a run's own queries, if it is one of them.
    std::optional<Index> placeIn(const Rankings &rankings) const;
    Tile tileOf(const std::string &dataset, Index row, const char *kind);
    QImage thumbnailOf(const std::string &key, std::shared_ptr<const ImageSet> images, Index row);

    void showQuery(Query query);
    void stepQuery(Index step);
    void findQuery();

    std::vector<RankedRun> m_runs;
    Query m_query;
    std::vector<std::pair<std::string, Rankings>> m_searches; ///< By method, for a new query.
    QLineEdit *m_find;
    std::pair<std::string, std::shared_ptr<const ImageSet>> m_picture; ///< By its path.
    std::map<std::string, Thumbnails> m_thumbnails;
};

} // namespace shiftlab
