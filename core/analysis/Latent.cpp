#include "core/analysis/Latent.h"

#include "core/base/Memory.h"
#include "core/data/NameIndex.h"
#include "core/linalg/Neighbours.h"
#include "core/model/Pooling.h"
#include "core/run/Execute.h"

#include <numeric>
#include <ranges>

namespace shiftlab {

namespace {

/// The database's codes, above those of the queries if they are another dataset.
LatentRows retrievalCodes(const Space &space, const std::stop_token &stop)
{
    const SearchIndex &index = space.run->outcomeAs<Retrieved>()->index;
    LatentRows latent{codePoints(index.encoder, index.database), index.database.size()};
    if (latent.sourceSize != space.source()->size())
        throw InputError("the datasets have changed since this run");
    if (space.target == space.source())
        return latent;
    RunContext context(stop, {});
    const Codes queries = encode(index.encoder, index.queryInput.embed,
                                 *(*index.queryInput.columns)(*space.target), {context});
    latent.rows.conservativeResize(latent.sourceSize + queries.size(), Eigen::NoChange);
    latent.rows.bottomRows(queries.size()) = codePoints(index.encoder, queries);
    return latent;
}

} // namespace

Matrix pooledRows(const std::vector<SharedDataset> &datasets, const Preparation &preparation)
{
    const auto all =
        datasets | std::views::transform(&SharedDataset::get) | std::ranges::to<Datasets>();
    if (const std::string problem = matchColumns(all).problem; !problem.empty())
        throw InputError("{}, so they share no space before adaptation", problem);
    const Encoding encoding =
        preparation.asInVersion02 ? plainEncoding(all) : fitEncoding(all, ColumnOrder::AsInFirst);

    const Index size =
        std::ranges::fold_left(all | std::views::transform(&Dataset::size), 0, std::plus());
    const Index width = encoding.encoders.front()->outputWidth();
    requireMemory(2 * 8 * double(size) * double(width), "pooling the datasets");
    Matrix rows(size, width);
    for (Index filled = 0;
         const auto &[dataset, encoder] : std::views::zip(datasets, encoding.encoders)) {
        Indices order(dataset->size());
        std::ranges::iota(order, 0);
        rows.middleRows(filled, dataset->size()) =
            preprocess(*(*encoder)(*dataset), order, preparation.preprocessing,
                       encoding.commonScale)
                .rows;
        filled += dataset->size();
    }
    return rows;
}

Strings classNamesOf(const Dataset &source, const Dataset &target)
{
    Strings names = source.classNames;
    labelsAmong(target, names);
    std::ranges::stable_sort(names, naturalLess);
    return names;
}

RunSpec controlOf(RunSpec spec)
{
    const MethodInfo &method = methodNamed("source-only");
    spec.method = {method.id, method.schema.resolve({}, method.id)};
    return spec;
}

LatentRows LatentRows::halvesOfSource() const
{
    return {rows(Random(0).permutation(sourceSize), Eigen::placeholders::all), sourceSize / 2};
}

bool Space::isLoaded() const
{
    return target && !sources.empty() && !std::ranges::contains(sources, nullptr);
}

SharedDataset Space::source() const
{
    if (sources.size() == 1)
        return sources.front();
    return std::make_shared<Dataset>(
        pooled(sources | std::views::transform(&SharedDataset::get) | std::ranges::to<Datasets>()));
}

LatentRows Space::rows(const std::stop_token &stop) const
{
    if (!isLoaded())
        throw InputError("the dataset {} is not loaded",
                         target ? spec.task.source() : spec.task.target());
    if (run && run->outcomeAs<Retrieved>())
        return retrievalCodes(*this, stop);
    const SharedDataset pool = source();
    // Another program's run has no model, and perhaps no embeddings.
    const bool isAdded = run && run->classified() && !findMethod(spec.method.id);
    if (isControl() || (isAdded && !run->classified()->stored))
        return {pooledRows({pool, target}, spec.conditions.preparation()), pool->size()};
    if (!isAdded && (!run || !run->model()))
        throw InputError("this run was saved without its model");

    const Classified &outcome = *run->classified();
    const DomainMapping &fromSource = outcome.sourceMapping;
    const DomainMapping fromTarget = outcome.model ? outcome.model->input : DomainMapping();
    const Embeddings inputs =
        outcome.stored ? *outcome.stored
                       : Embeddings{(*fromSource.columns)(*pool), (*fromTarget.columns)(*target)};
    const Index width = fromSource.embed.outputWidth(inputs.source->cols());
    if (fromTarget.embed.outputWidth(inputs.target->cols()) != width
        || inputs.source->rows() != pool->size() || inputs.target->rows() != target->size())
        throw InputError("the datasets have changed since this run");

    const Index size = pool->size() + target->size();
    requireMemory(2 * 8 * double(size) * double(width), "embedding the datasets");
    LatentRows latent{Matrix(size, width), pool->size()};
    latent.rows.topRows(pool->size()) = fromSource.embed(*inputs.source, stop);
    latent.rows.bottomRows(target->size()) = fromTarget.embed(*inputs.target, stop);
    return latent;
}

LatentRows Space::rowsOfClass(const std::string &name, const std::stop_token &stop) const
{
    const LatentRows all = rows(stop);
    Indices chosen;
    const auto choose = [&](const Labels &labels, const Strings &classNames, Index offset) {
        const std::optional<Index> label = NameIndex(classNames).find(name);
        for (Index row = 0; row < std::ssize(labels) && offset + row < all.rows.rows(); ++row) {
            if (labels[row] == label)
                chosen.push_back(offset + row);
        }
    };
    const SharedDataset pool = source();
    choose(pool->labels, pool->classNames, 0);
    const Index sourceSize = std::ssize(chosen);
    if (target->hasLabels())
        choose(target->labels, target->classNames, all.sourceSize);
    else if (const SharedRun predicting = result(stop); predicting && predicting->classified())
        choose(predicting->classified()->predictions.labels, predicting->classified()->classNames,
               all.sourceSize);
    return {all.rows(chosen, Eigen::placeholders::all), sourceSize};
}

SharedRun Space::result(const std::stop_token &stop) const
{
    if (run || !isLoaded())
        return run;
    RunContext context(stop, {});
    std::vector<SharedDataset> datasets = sources;
    datasets.push_back(target);
    RunResult control = execute(spec, Workspace(datasets), context, /*keepModel=*/false);
    throwIfCancelled(stop);

    return control.status == RunStatus::Done ? std::make_shared<RunResult>(std::move(control))
                                             : nullptr;
}

Indices nearestSources(const LatentRows &rows, Index row, Index count)
{
    const auto found = nearestNeighbours(rows.source(), rows.rows.row(row), count + 1).indices;
    Indices nearest(found.data(), found.data() + found.size());
    std::erase(nearest, row);
    nearest.resize(std::min(count, std::ssize(nearest)));
    return nearest;
}

} // namespace shiftlab
