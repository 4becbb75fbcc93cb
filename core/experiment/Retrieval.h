#pragma once

#include "core/experiment/Plan.h"
#include "core/experiment/Registry.h"
#include "core/retrieve/Relevance.h"

// A retrieval task's source is the database, its target the queries (which may be the database
// again), and its auxiliary dataset the pool of negatives.
namespace shiftlab {

ExperimentKind retrievalKind();

inline constexpr std::string_view retrievalKindId = "retrieval";
bool isRetrieval(const RunSpec &spec);

/// What Conditions::details holds for retrieval.
struct RetrievalDetails
{
    RelevanceSource relevance = RelevanceSource::Automatic;
    std::string groundTruth;
    int k = 10;
    int adaptationRun = 0; ///< 0 for none.
};

inline constexpr std::string_view adaptationRunKey = "adaptation-run";

const Schema<RetrievalDetails> &retrievalDetailsSchema();
RetrievalDetails retrievalDetails(const Conditions &conditions);

/// One of the details in a few words: "k=5". Those of other kinds are their values.
std::string describeDetail(const std::string &key, const std::string &value);

const std::string &queryDatasetOf(const Task &task);

/// Throws an InputError if the ground truth that the spec asks for cannot be had.
Relevance relevanceFor(const RunSpec &spec, const Workspace &workspace);

/// Gives the workspace the finished adaptation run that this spec names, if it names one. Call it
/// before the spec is executed. Throws an InputError if `runs` has no such run.
void lendAdaptationRun(const RunSpec &spec, const std::vector<SharedRun> &runs,
                       const Workspace &workspace);

// Scores: three percentages, and three times in milliseconds.
inline constexpr std::string_view mapScore = "map";
inline constexpr std::string_view precisionScore = "precision";
inline constexpr std::string_view recallScore = "recall";
inline constexpr std::string_view offlineScore = "offline-ms";
inline constexpr std::string_view encodingScore = "encoding-ms";
inline constexpr std::string_view searchScore = "search-ms";

} // namespace shiftlab
