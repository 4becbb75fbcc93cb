#include "core/kinds/retrieval/Retrieval.h"
#include "core/retrieve/RetrievalMethods.h"

// What the user sets up for retrieval: its task, its settings and their form.

namespace shiftlab {

namespace {

const Schema<RetrievalSettings> &settingsSchema()
{
    static const auto schema =
        Schema<RetrievalSettings>()
            .add(&RetrievalSettings::relevance,
                 {.key = "relevance",
                  .label = "Relevance",
                  .help = "What a query should find. Auto takes labels, or else Holidays or "
                          "UKBench file names."})
            .add(&RetrievalSettings::groundTruth,
                 {.key = "ground-truth",
                  .label = "Ground truth",
                  .help = "The path of a MAT file with ok and junk lists, which then decides.",
                  .advanced = true})
            .add(&RetrievalSettings::k, {.key = "k",
                                         .label = "k",
                                         .help = "Precision and recall are of the first k results.",
                                         .minimum = 1,
                                         .maximum = 1e6,
                                         .advanced = true})
            .add(&RetrievalSettings::adaptationRun,
                 {.key = "adaptation-run",
                  .label = "Embed by run",
                  .help = "The number of a finished adaptation run, in whose latent space to "
                          "search. 0 is none.",
                  .advanced = true});
    return schema;
}

} // namespace

void RetrievalTask::assign(Side side, const std::string &name)
{
    if (side != Side::Source) {
        (side == Side::Target ? queries : negatives) = name;
        return;
    }
    if (negatives == name)
        negatives = database;
    if (queries == database)
        queries = name;
    database = name;
}

void RetrievalTask::fill(const Strings &available)
{
    if (!std::ranges::contains(available, database))
        database = firstIdle(available, {queries, negatives});
    if (!std::ranges::contains(available, queries))
        queries = database;
    if (!std::ranges::contains(available, negatives))
        negatives = firstIdle(available, {database, queries});
}

std::string RetrievalTask::title(std::string_view arrow) const
{
    return fmt::format("{}{}{}", database, arrow, queries);
}

Parameters RetrievalSettings::values() const
{
    return settingsSchema().changed({{"relevance", nameOf(relevance)},
                                     {"ground-truth", groundTruth},
                                     {"k", std::to_string(k)},
                                     {"adaptation-run", std::to_string(adaptationRun)}});
}

void RetrievalSettings::read(const Parameters &form)
{
    *this = settingsSchema().read(settingsSchema().resolve(form, "retrieval"));
}

Strings RetrievalSettings::describe() const
{
    Strings parts;
    if (adaptationRun != 0)
        parts.push_back(fmt::format("embedded by run {}", adaptationRun));
    if (!groundTruth.empty())
        parts.push_back(Path(groundTruth).filename());
    if (k != RetrievalSettings().k)
        parts.push_back(fmt::format("k={}", k));
    if (relevance != RelevanceSource::Automatic)
        parts.push_back("relevance=" + nameOf(relevance));
    return parts;
}

const KindInfo &Retrieval::info()
{
    static const KindInfo info{
        .id = "retrieval",
        .name = "Retrieval",
        .roles = {{Side::Source, "D", "database"},
                  {Side::Target, "Q", "queries"},
                  {Side::Auxiliary, "N", "negatives"}},
        .methods = {retrievalMethods().begin(), retrievalMethods().end()},
        .startingMethods = {{"cosine"}, {std::string(slemId)}},
        .scores = {{std::string(mapScore), "mAP"},
                   {std::string(precisionScore), "P@k"},
                   {std::string(recallScore), "R@k"},
                   {std::string(offlineScore), "Offline ms"},
                   {std::string(encodingScore), "Encoding ms"},
                   {std::string(searchScore), "Search ms"}},
        .preprocessing = Preprocessing::None, // Histogram kernels need the features as they are.
        .settings = settingsSchema(),
        .answerNoun = "ranking"};
    return info;
}

} // namespace shiftlab
