#pragma once

#include "core/kinds/Kind.h"
#include "core/kinds/retrieval/SearchIndex.h"

namespace shiftlab {

/// Datasets by name. A role that is not assigned yet is empty.
struct RetrievalTask
{
    std::string database;
    std::string queries; ///< It may be the database itself.
    std::string negatives;

    std::vector<Strings> holders() const { return {{database}, {queries}, {negatives}}; }
    /// Queries that are the database's own follow it. The negatives or the queries trade places
    /// with a database that they replace.
    void assign(Side side, const std::string &name);
    /// Keeps the roles whose datasets are available. Otherwise the database holds its own queries,
    /// and idle datasets take the other roles.
    void fill(const Strings &available);
    std::string title(std::string_view arrow) const;

    auto operator<=>(const RetrievalTask &) const = default;
};

struct RetrievalSettings
{
    RelevanceSource relevance = RelevanceSource::Automatic;
    std::string groundTruth; ///< A MAT file, which then decides what is relevant.
    int k = 10;
    int adaptationRun = 0; ///< The run in whose latent space to search; 0 for none.

    /// Those that are not at their defaults, as JSON and forms spell them.
    Parameters values() const;
    /// Takes what a form for KindInfo::settings holds.
    void read(const Parameters &form);
    Strings describe() const;
    std::vector<std::string *> files() { return {&groundTruth}; }

    auto operator<=>(const RetrievalSettings &) const = default;
};

struct Retrieved
{
    SearchIndex index;
    Rankings rankings;

    bool isWhole() const { return index.isWhole() && rankings.isWhole(); }
    Matrix answers() const { return *rankings.rows; }
    std::vector<Variant> variants() const { return {}; }
    /// The index stays, since it names the rows of the rankings.
    void dropModel() {}
};

// Percentages. Where the ground truth is graded, `map` is that of the Medium protocol.

inline constexpr std::string_view easyMapScore = "map-easy";
inline constexpr std::string_view mediumMapScore = "map-medium";
inline constexpr std::string_view hardMapScore = "map-hard";
inline constexpr std::string_view precisionScore = "precision";
inline constexpr std::string_view recallScore = "recall";

// Times in milliseconds.
inline constexpr std::string_view offlineScore = "offline-ms";
inline constexpr std::string_view encodingScore = "encoding-ms";
inline constexpr std::string_view searchScore = "search-ms";

/// Rank a database's images for each query, with the help of a pool of negatives.
struct Retrieval
{
    using Task = RetrievalTask;
    using Settings = RetrievalSettings;
    using Outcome = Retrieved;

    static const KindInfo &info();
    static void check(const Request<Retrieval> &request, const Workspace &workspace);
    static Measured<Retrieved> run(const Request<Retrieval> &request, const Workspace &workspace,
                                   RunContext &context);
};

/// Throws an InputError if the ground truth that the settings ask for cannot be had.
Relevance relevanceFor(const RetrievalTask &task, const RetrievalSettings &settings,
                       const Workspace &workspace);

} // namespace shiftlab
