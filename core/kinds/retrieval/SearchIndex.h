#pragma once

#include "core/model/Model.h"
#include "core/retrieve/Expansion.h"
#include "core/retrieve/Relevance.h"

namespace shiftlab {

/// The first results of each query, and their measures. The first five have a row for each query.
struct Rankings
{
    enum Measure { AveragePrecision, Precision, Recall, MeasureCount };

    SharedMatrix queries;     ///< q x 1: rows of the query dataset.
    SharedMatrix rows;        ///< Database rows, best first; -1 past the last.
    SharedMatrix scores;      ///< Likewise.
    SharedMatrix relevancies; ///< Likewise.
    SharedMatrix measures;    ///< Fractions; -1 for a query with no relevant image.

    /// 1 x 101: the mean precision at each percent of recall. Zero if no query is scored.
    SharedMatrix precisionByRecall;

    // The mean average precision under two further protocols, where the ground truth is graded.
    std::optional<double> easyMap;
    std::optional<double> hardMap;

    struct Result
    {
        Index row = 0;
        double score = 0;
        Relevancy relevancy = Relevancy::Unknown;
    };

    Index size() const { return queries->rows(); }
    Index queryRow(Index query) const { return Index((*queries)(query)); }
    std::vector<Result> resultsOf(Index query) const;
    std::optional<double> averagePrecisionOf(Index query) const;
    bool isWhole() const;
};

/// The mean of the measures that are not -1, or nothing if all are.
std::optional<double> meanOverScored(const Vector &measures);

/// An encoded database with its encoder: a new query needs nothing else.
struct SearchIndex
{
    Encoder encoder;
    Backbone backbone;        ///< Of the queries.
    DomainMapping queryInput; ///< Comes before the encoder.
    Codes database;
    Strings names; ///< Of the database's rows, or none.

    /// Equal database rows get the very same score, whatever the rounding: see repeatedRows().
    std::vector<std::pair<Index, Index>> repeats;

    Expansion expansion;

    /// Keeps `kept` results of each of the relevance's queries, which are the `chosen` codes or,
    /// with none chosen, all of them.
    Rankings rank(const Codes &codes, const Indices &chosen, const Relevance &relevance, Index kept,
                  Index k, const Phase &phase) const;

    /// For new rows, of which nothing is known. They have been through `queryInput.columns`.
    Rankings search(const MatrixView &rows, Index kept, RunContext &context) const;

    /// Whether its parts are there and fit each other, which a damaged session's may not.
    bool isWhole() const;
};

/// `method,query,query name,rank,row,name,score,relevant` and then the results, one a row. Rows
/// count from 0 and ranks from 1. A list of names may be empty.
struct RankingsTable
{
    std::vector<Strings> rows{
        {"method", "query", "query name", "rank", "row", "name", "score", "relevant"}};

    void add(const std::string &method, const Rankings &rankings, const Strings &queryNames,
             const Strings &databaseNames);
    std::string csv() const;
};

} // namespace shiftlab
