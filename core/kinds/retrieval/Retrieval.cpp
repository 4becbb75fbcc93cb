#include "core/kinds/retrieval/Retrieval.h"

#include "core/kinds/Workspace.h"
#include "core/retrieve/PoolOverlap.h"
#include "core/retrieve/RetrievalMethods.h"

#include <ranges>

namespace shiftlab {

namespace {

constexpr Index leastRowsKept = 100;

/// What takes each dataset to the space in which they are compared.
struct Mappings
{
    DomainMapping database;
    DomainMapping queries;
    DomainMapping negatives;
};

Parameters parametersOf(const Request<Retrieval> &request)
{
    const auto &[id, given] = request.method;
    return retrievalMethod(id).schema.resolve(given, id);
}

/// The database, the queries, and the negatives if the method uses them.
Datasets datasetsOf(const Request<Retrieval> &request, const Workspace &workspace)
{
    const RetrievalTask &task = request.task;
    Datasets datasets{&workspace.dataset(task.database), &workspace.dataset(task.queries)};
    const RetrievalMethod &method = retrievalMethod(request.method.id);
    if (!method.needsPool)
        return datasets;
    if (task.negatives.empty())
        throw InputError("{} needs a pool of negatives", method.name);
    const Dataset &pool = *datasets.emplace_back(&workspace.dataset(task.negatives));
    if (pool.size() < 2)
        throw InputError("the pool {} has {}, and {} needs at least 2", pool.name,
                         counted(pool.size(), "row"), method.name);
    return datasets;
}

Mappings adaptedMappings(const RetrievalTask &task, int runId, const Workspace &workspace)
{
    const auto earlier = workspace.lentRun(runId);
    if (!earlier)
        throw InputError("adaptation run {} is not at hand; start this run again", runId);
    const DomainMapping &asSource = earlier->outcome->sourceMapping;
    const DomainMapping &asTarget = earlier->outcome->model->input;
    const auto isSource = [&](const std::string &name) {
        return std::ranges::contains(earlier->sources, name);
    };
    const auto mappingOf = [&](const std::string &name, const DomainMapping &otherwise) {
        return isSource(name) ? asSource : name == earlier->target ? asTarget : otherwise;
    };
    // A dataset that the run never saw is taken to be from the domain that the other is not.
    Mappings mappings;
    mappings.database = mappingOf(task.database, isSource(task.queries) ? asTarget : asSource);
    mappings.queries =
        mappingOf(task.queries, task.database == earlier->target ? asSource : asTarget);
    mappings.negatives = mappingOf(task.negatives, mappings.database);
    return mappings;
}

Mappings mappingsOf(const Request<Retrieval> &request, const Workspace &workspace,
                    RunContext &context)
{
    const Preprocessing preprocessing = request.preparation.preprocessing;
    if (const int runId = request.settings.adaptationRun) {
        if (preprocessing != Preprocessing::None)
            context.note(fmt::format("run {} brings its own preprocessing", runId));
        return adaptedMappings(request.task, runId, workspace);
    }
    const Datasets datasets = datasetsOf(request, workspace);
    const Encoding encoding =
        workspace.encoding(datasets, ColumnOrder::AsInFirst, request.preparation);
    context.log().notes.append_range(encoding.notes);

    // The database's statistics serve all three, since one query has none of its own.
    Transform transform;
    if (preprocessing != Preprocessing::None) {
        const SharedMatrix database = (*encoding.encoders.front())(*datasets.front());
        const auto rows = std::views::iota(Index(0), database->rows()) | std::ranges::to<Indices>();
        transform = preprocess(*database, rows, preprocessing, encoding.commonScale).transform;
    }
    return {{encoding.encoders[0], transform},
            {encoding.encoders[1], transform},
            {encoding.encoders.back(), transform}};
}

Pool poolOf(const Request<Retrieval> &request, const Workspace &workspace, const Mappings &mappings,
            const Matrix &databaseRows, RunContext &context)
{
    const Dataset &negatives = workspace.dataset(request.task.negatives);
    const DomainMapping &mapping = mappings.negatives;
    Pool pool{mapping.embed(*(*mapping.columns)(negatives), context.stop())};
    if (request.preparation.asInVersion02)
        return pool;
    const double overlap =
        poolOverlap(pool.rows, databaseRows, mappings.database.embed, context.stop());
    pool.lambdaFactor = lambdaFactorFor(overlap);
    if (overlap > 0.25) {
        context.note(fmt::format(
            "the pool comes close to the database. If it holds the things that are searched for, "
            "it can rank them worse than cosine does, so a lambda of 0 is raised {:.0f}-fold",
            pool.lambdaFactor));
    }
    return pool;
}

void addScores(const Rankings &rankings, const Relevance &relevance, RunContext &context,
               Scores &scores)
{
    const Matrix &measures = *rankings.measures;
    const auto add = [&](std::string_view name, std::optional<double> fraction) {
        if (fraction)
            scores.emplace(name, 100 * *fraction);
    };
    const std::optional<double> map = meanOverScored(measures.col(Rankings::AveragePrecision));
    add(mapScore, map);
    add(precisionScore, meanOverScored(measures.col(Rankings::Precision)));
    add(recallScore, meanOverScored(measures.col(Rankings::Recall)));
    if (!relevance.graded.empty()) {
        add(easyMapScore, rankings.easyMap);
        add(mediumMapScore, map);
        add(hardMapScore, rankings.hardMap);
    }

    const Index scored = (measures.col(0).array() >= 0).count();
    const auto isJudged = [](const Judgement &judgement) { return judgement.relevant != nullptr; };
    if (std::ranges::none_of(relevance.judgements, isJudged))
        context.note("there is no ground truth, so the rankings are not scored");
    else if (scored < measures.rows())
        context.note(fmt::format("not scored, for want of a relevant image: {} of {} queries",
                                 measures.rows() - scored, measures.rows()));
}

} // namespace

void Retrieval::check(const Request<Retrieval> &request, const Workspace &workspace)
{
    const Datasets datasets = datasetsOf(request, workspace);
    if (!request.settings.groundTruth.empty())
        requireReadableFile(request.settings.groundTruth);
    if (request.settings.adaptationRun != 0)
        return; // That run's maps decide the widths and the signs.
    if (const std::string problem = matchColumns(datasets).problem; !problem.empty())
        throw InputError("{}; retrieval needs the same features in both", problem);
    if (request.method.id != slemId)
        return;
    const auto options = slemSchema().read(parametersOf(request));
    options.requireUsable(datasets.back()->size(), datasets.front()->width());
    for (const Dataset *dataset : datasets)
        Kernel{options.kernel}.requireValid(dataset->features, dataset->name);
}

Measured<Retrieved> Retrieval::run(const Request<Retrieval> &request, const Workspace &workspace,
                                   RunContext &context)
{
    const Dataset &database = workspace.dataset(request.task.database);
    const Dataset &queries = workspace.dataset(request.task.queries);
    const Relevance relevance = relevanceFor(request.task, request.settings, workspace);
    context.log().notes = relevance.notes;
    const Mappings mappings = mappingsOf(request, workspace, context);
    const SharedMatrix databaseRows = (*mappings.database.columns)(database);

    Scores scores;
    Stopwatch stopwatch;
    const auto lap = [&](std::string_view name) {
        scores.emplace(name, 1000 * std::exchange(stopwatch, {}).seconds());
    };
    const RetrievalMethod &method = retrievalMethod(request.method.id);
    const Parameters parameters = parametersOf(request);
    Pool pool =
        method.needsPool ? poolOf(request, workspace, mappings, *databaseRows, context) : Pool();
    SearchIndex index{
        method.fit(std::move(pool), parameters, {context, "factoring the pool", 0, 0.2}),
        Backbone::of(queries), mappings.queries};
    lap(offlineScore);

    index.database = encode(index.encoder, mappings.database.embed, *databaseRows,
                            {context, "encoding the database", 0.2, 0.6});
    index.expansion = fitExpansion(expansionSchema().read(parameters), index.encoder,
                                   index.database, {context, "expanding the database", 0.6, 0.7});
    index.names = database.sampleNames;
    const bool ownQueries = &queries == &database;
    Codes queryCodes = index.database;
    if (!ownQueries) {
        const SharedMatrix rows = (*mappings.queries.columns)(queries);
        queryCodes = encode(index.encoder, mappings.queries.embed,
                            (*rows)(relevance.queries, Eigen::placeholders::all),
                            {context, "encoding the queries", 0.7, 0.8});
    }
    lap(encodingScore);

    index.repeats = repeatedRows(*databaseRows);
    const Index k = request.settings.k;
    Rankings rankings =
        index.rank(queryCodes, ownQueries ? relevance.queries : Indices(), relevance,
                   std::max(k, leastRowsKept), k, {context, "searching", 0.8, 1});
    lap(searchScore);
    addScores(rankings, relevance, context, scores);
    return {std::move(scores), {std::move(index), std::move(rankings)}};
}

Relevance relevanceFor(const RetrievalTask &task, const RetrievalSettings &settings,
                       const Workspace &workspace)
{
    const Dataset &database = workspace.dataset(task.database);
    const Dataset &queries = workspace.dataset(task.queries);
    return settings.groundTruth.empty()
               ? relevanceOf(database, queries, settings.relevance)
               : relevanceFromFile(database, queries, settings.groundTruth);
}

} // namespace shiftlab
