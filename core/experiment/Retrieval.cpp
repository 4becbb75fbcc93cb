#include "core/experiment/Retrieval.h"

#include "core/experiment/SearchIndex.h"
#include "core/retrieve/RetrievalMethods.h"

#include <ranges>
#include <set>

namespace shiftlab {
namespace {

constexpr Index leastRowsKept = 100;

/// What takes each dataset's features to the space in which they are compared.
struct Inputs
{
    Transform database;
    Transform queries;
    Transform pool;
};

Inputs adaptedInputs(const Task &task, int runId, const Workspace &workspace)
{
    const SharedRun lent = workspace.lentRun(runId);
    if (!lent)
        throw InputError("adaptation run {} is not at hand; start this run again", runId);
    const Task &adapted = lent->spec.task;
    const Model &model = *lent->model;
    const auto mapOf = [&](const std::string &name, const Transform &otherwise) {
        return name == adapted.source   ? model.embedSource
               : name == adapted.target ? model.embedTarget
                                        : otherwise;
    };
    // A dataset that the run never saw is taken to be from the domain that the other is not.
    const std::string &queries = queryDatasetOf(task);
    Inputs inputs;
    inputs.database =
        mapOf(task.source, queries == adapted.source ? model.embedTarget : model.embedSource);
    inputs.queries =
        mapOf(queries, task.source == adapted.target ? model.embedSource : model.embedTarget);
    inputs.pool = mapOf(task.auxiliary, inputs.database);
    return inputs;
}

Inputs inputsOf(const RunSpec &spec, const Workspace &workspace, RunContext &context)
{
    const Preprocessing preprocessing = spec.conditions.preprocessing;
    if (const int runId = retrievalDetails(spec.conditions).adaptationRun) {
        if (preprocessing != Preprocessing::None)
            context.note(fmt::format("run {} brings its own preprocessing", runId));
        return adaptedInputs(spec.task, runId, workspace);
    }
    if (preprocessing == Preprocessing::None)
        return {};
    // The database's statistics serve all three, since one query has none of its own.
    const Matrix &features = workspace.dataset(spec.task.source).features;
    const auto rows = std::views::iota(Index(0), features.rows()) | std::ranges::to<Indices>();
    const Transform transform = preprocess(features, rows, preprocessing).transform;
    return {transform, transform, transform};
}

void requireSameFeatures(const Dataset &database, const Dataset &other)
{
    if (other.width() != database.width())
        throw InputError("{} has {} and {} has {}; retrieval needs the same features in both",
                         database.name, counted(database.width(), "feature"), other.name,
                         other.width());
    if (!database.representation.empty() && !other.representation.empty()
        && database.representation != other.representation)
        throw InputError("the features of {} are from {}, and those of {} from {}", database.name,
                         database.representation, other.name, other.representation);
}

void checkRetrieval(const RunSpec &spec, const Workspace &workspace)
{
    const RetrievalDetails details = retrievalDetails(spec.conditions);
    const RetrievalMethod &method = retrievalMethod(spec.method.id);
    const Dataset &database = workspace.dataset(spec.task.source);
    std::vector used{&database, &workspace.dataset(queryDatasetOf(spec.task))};
    if (!details.groundTruth.empty())
        requireReadableFile(details.groundTruth);
    if (method.needsPool) {
        if (spec.task.auxiliary.empty())
            throw InputError("{} needs a pool of negatives", method.name);
        const Dataset &pool = *used.emplace_back(&workspace.dataset(spec.task.auxiliary));
        if (pool.size() < 2)
            throw InputError("the pool {} has {}, and {} needs at least 2", pool.name,
                             counted(pool.size(), "row"), method.name);
    }
    if (details.adaptationRun != 0)
        return; // Its maps decide the widths and the signs.
    for (const Dataset *dataset : used)
        requireSameFeatures(database, *dataset);
    if (method.id != slemId)
        return;
    const auto options = slemSchema().read(slemSchema().resolve(spec.method.parameters, slemId));
    options.requireUsable(used.back()->size(), database.width());
    for (const Dataset *dataset : used)
        Kernel{options.kernel}.requireValid(dataset->features, dataset->name);
}

/// The methods play down whatever varies within the pool, which then includes the classes.
void noteSharedClasses(const Dataset &database, const Dataset &pool, RunContext &context)
{
    const std::set<std::string_view> wanted(database.classNames.begin(), database.classNames.end());
    const auto shared = std::ranges::count_if(
        pool.classNames, [&](const std::string &name) { return wanted.contains(name); });
    if (shared > 0)
        context.note(fmt::format("the pool shares {} with the database; if those are the same "
                                 "things, it can rank them worse than cosine does",
                                 counted(shared, "class name")));
}

Encoder fitEncoder(const RunSpec &spec, const Workspace &workspace, const Transform &input,
                   RunContext &context)
{
    const RetrievalMethod &method = retrievalMethod(spec.method.id);
    Matrix pool;
    if (method.needsPool) {
        const Dataset &negatives = workspace.dataset(spec.task.auxiliary);
        noteSharedClasses(workspace.dataset(spec.task.source), negatives, context);
        pool = input(negatives.features, context.stop());
    }
    return method.fit(std::move(pool), method.schema.resolve(spec.method.parameters, method.id),
                      {context, "factoring the pool", 0, 0.2});
}

void addScores(const Rankings &rankings, const Relevance &relevance, RunContext &context,
               Scores &scores)
{
    const Matrix &measures = *rankings.measures;
    const auto isScored = measures.col(0).array() >= 0;
    const Index scored = isScored.count();
    const auto meanOf = [&](Index column) {
        return 100 * isScored.select(measures.col(column).array(), 0).sum() / double(scored);
    };
    if (scored > 0) {
        scores.emplace(mapScore, meanOf(Rankings::AveragePrecision));
        scores.emplace(precisionScore, meanOf(Rankings::Precision));
        scores.emplace(recallScore, meanOf(Rankings::Recall));
    }
    const auto isJudged = [](const Judgement &judgement) { return judgement.relevant != nullptr; };
    if (std::ranges::none_of(relevance.judgements, isJudged))
        context.note("there is no ground truth, so the rankings are not scored");
    else if (scored < measures.rows())
        context.note(fmt::format("not scored, for want of a relevant image: {} of {} queries",
                                 measures.rows() - scored, measures.rows()));
}

void indexAndSearch(const Workspace &workspace, RunContext &context, RunResult &result)
{
    using Eigen::placeholders::all;
    const RunSpec &spec = result.spec;
    const Dataset &database = workspace.dataset(spec.task.source);
    const Dataset &queries = workspace.dataset(queryDatasetOf(spec.task));
    const Relevance relevance = relevanceFor(spec, workspace);
    context.log().notes = relevance.notes;
    const Inputs inputs = inputsOf(spec, workspace, context);

    Scores scores;
    Stopwatch stopwatch;
    const auto lap = [&](std::string_view name) {
        scores.emplace(name, 1000 * std::exchange(stopwatch, {}).seconds());
    };
    SearchIndex index{fitEncoder(spec, workspace, inputs.pool, context), inputs.queries};
    lap(offlineScore);

    index.database = encode(index.encoder, inputs.database, database.features,
                            {context, "encoding the database", 0.2, 0.7});
    index.names = database.sampleNames;
    const bool isDatabase = &queries == &database;
    const Codes queryCodes =
        isDatabase ? index.database
                   : encode(index.encoder, inputs.queries, queries.features(relevance.queries, all),
                            {context, "encoding the queries", 0.7, 0.8});
    lap(encodingScore);

    index.repeats = repeatedRows(database.features);
    const Index k = retrievalDetails(spec.conditions).k;
    const Rankings rankings =
        index.rank(queryCodes, isDatabase ? relevance.queries : Indices(), relevance,
                   std::max(k, leastRowsKept), k, {context, "searching", 0.8, 1});
    lap(searchScore);

    addScores(rankings, relevance, context, scores);
    result.scores = std::move(scores);
    storeRetrieval(index, rankings, result);
}

} // namespace

bool isRetrieval(const RunSpec &spec)
{
    return kindOfMethod(spec.method.id).id == retrievalKindId;
}

const Schema<RetrievalDetails> &retrievalDetailsSchema()
{
    static const auto schema =
        Schema<RetrievalDetails>()
            .add(&RetrievalDetails::relevance,
                 {.key = "relevance",
                  .label = "Relevance",
                  .help = "What a query should find. Auto takes labels, or else Holidays or "
                          "UKBench file names."})
            .add(&RetrievalDetails::groundTruth,
                 {.key = "ground-truth",
                  .label = "Ground truth",
                  .help = "The path of a MAT file with ok and junk lists, which then decides.",
                  .advanced = true})
            .add(&RetrievalDetails::k, {.key = "k",
                                        .label = "k",
                                        .help = "Precision and recall are of the first k results.",
                                        .minimum = 1,
                                        .maximum = 1e6,
                                        .advanced = true})
            .add(&RetrievalDetails::adaptationRun,
                 {.key = std::string(adaptationRunKey),
                  .label = "Embed by run",
                  .help = "The number of a finished adaptation run, in whose latent space to "
                          "search. 0 is none.",
                  .advanced = true});
    return schema;
}

RetrievalDetails retrievalDetails(const Conditions &conditions)
{
    const auto &schema = retrievalDetailsSchema();
    Parameters own = conditions.details;
    std::erase_if(own, [&](const auto &entry) {
        return !std::ranges::contains(schema.parameters, entry.first, &Parameter::key);
    });
    return schema.read(schema.resolve(own, retrievalKindId));
}

std::string describeDetail(const std::string &key, const std::string &value)
{
    if (key == adaptationRunKey)
        return "embedded by run " + value;
    if (key == "ground-truth")
        return Path(value).filename();
    return key == "k" || key == "relevance" ? key + '=' + value : value;
}

const std::string &queryDatasetOf(const Task &task)
{
    return task.target.empty() ? task.source : task.target;
}

Relevance relevanceFor(const RunSpec &spec, const Workspace &workspace)
{
    const RetrievalDetails details = retrievalDetails(spec.conditions);
    const Dataset &database = workspace.dataset(spec.task.source);
    const Dataset &queries = workspace.dataset(queryDatasetOf(spec.task));
    return details.groundTruth.empty() ? relevanceOf(database, queries, details.relevance)
                                       : relevanceFromFile(database, queries, details.groundTruth);
}

void lendAdaptationRun(const RunSpec &spec, const std::vector<SharedRun> &runs,
                       const Workspace &workspace)
{
    const int id = isRetrieval(spec) ? retrievalDetails(spec.conditions).adaptationRun : 0;
    if (id == 0)
        return;
    const auto found = std::ranges::find(runs, id, &RunResult::id);
    if (found == runs.end() || !(*found)->model)
        throw InputError("there is no finished adaptation run {} to embed by", id);
    const Task &adapted = (*found)->spec.task;
    if ((*found)->model->readsPictures())
        throw InputError("run {} reads pictures, not features; export its network and use that as "
                         "the backbone",
                         id);
    if (!adapted.uses(spec.task.source) && !adapted.uses(queryDatasetOf(spec.task)))
        throw InputError("run {} adapted {} to {}, and neither is the database or the queries", id,
                         adapted.source, adapted.target);
    workspace.lend(*found);
}

ExperimentKind retrievalKind()
{
    return {.id = std::string(retrievalKindId),
            .name = "Retrieval",
            .roles = {{&Task::source, "D", "database"},
                      {&Task::target, "Q", "queries"},
                      {&Task::auxiliary, "N", "negatives"}},
            .methods = {retrievalMethods().begin(), retrievalMethods().end()},
            .startingMethods = {{"cosine"}, {std::string(slemId)}},
            .scores = {{std::string(mapScore), "mAP"},
                       {std::string(precisionScore), "P@k"},
                       {std::string(recallScore), "R@k"},
                       {std::string(offlineScore), "Offline ms"},
                       {std::string(encodingScore), "Encoding ms"},
                       {std::string(searchScore), "Search ms"}},
            .details = retrievalDetailsSchema(),
            .check = checkRetrieval,
            .run = indexAndSearch};
}

} // namespace shiftlab
