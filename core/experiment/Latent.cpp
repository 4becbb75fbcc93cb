#include "core/experiment/Latent.h"

#include "core/base/Memory.h"
#include "core/experiment/Execute.h"
#include "core/experiment/Retrieval.h"
#include "core/experiment/SearchIndex.h"
#include "core/linalg/Neighbours.h"

#include <numeric>
#include <set>

namespace shiftlab {

namespace {

/// The database's codes, above those of the queries if they are another dataset.
LatentRows retrievalCodes(const Space &space, const std::stop_token &stop)
{
    const SearchIndex index = searchIndexOf(*space.run);
    LatentRows latent{codePoints(index.encoder, index.database), index.database.size()};
    if (latent.sourceSize != space.source->size())
        throw InputError("the datasets have changed since this run");
    if (space.target == space.source)
        return latent;
    RunContext context(stop, {});
    const Codes queries =
        encode(index.encoder, index.queryInput, space.target->features, {context});
    latent.rows.conservativeResize(latent.sourceSize + queries.size(), Eigen::NoChange);
    latent.rows.bottomRows(queries.size()) = codePoints(index.encoder, queries);
    return latent;
}

} // namespace

Matrix pooledRows(const std::vector<SharedDataset> &datasets, Preprocessing preprocessing)
{
    const Dataset &first = *datasets.front();
    Index size = 0;
    for (const SharedDataset &dataset : datasets) {
        if (dataset->width() != first.width()) {
            throw InputError("{} has {} and {} has {}, so they share no space before adaptation",
                             first.name, counted(first.width(), "feature"), dataset->name,
                             dataset->width());
        }
        size += dataset->size();
    }
    requireMemory(2 * 8 * double(size) * double(first.width()), "pooling the datasets");
    Matrix rows(size, first.width());
    Index filled = 0;
    for (const SharedDataset &dataset : datasets) {
        Indices order(dataset->size());
        std::ranges::iota(order, 0);
        rows.middleRows(filled, dataset->size()) =
            preprocess(dataset->features, order, preprocessing).rows;
        filled += dataset->size();
    }
    return rows;
}

Strings classNamesOf(const Dataset &source, const Dataset &target)
{
    std::set distinct(source.classNames.begin(), source.classNames.end());
    distinct.insert_range(target.classNames);
    Strings names(distinct.begin(), distinct.end());
    std::ranges::stable_sort(names, naturalLess);
    return names;
}

RunSpec controlOf(RunSpec spec)
{
    const MethodInfo &method = methodNamed("source-only");
    spec.method = {method.id, method.schema.resolve({}, method.id)};
    return spec;
}

LatentRows Space::rows(const std::stop_token &stop) const
{
    if (!source || !target)
        throw InputError("the dataset {} is not loaded",
                         source ? spec.task.target : spec.task.source);
    if (run && isRetrieval(spec))
        return retrievalCodes(*this, stop);
    if (isControl())
        return {pooledRows({source, target}, spec.conditions.preprocessing), source->size()};
    if (!run || !run->model)
        throw InputError("this run was saved without its model");
    const Model &model = *run->model;
    const Matrix &sourceRows = model.readsPictures() ? *model.pictureOutputs[0] : source->features;
    const Matrix &targetRows = model.readsPictures() ? *model.pictureOutputs[1] : target->features;
    const Index width = model.embedSource.outputWidth(sourceRows.cols());
    if (model.embedTarget.outputWidth(targetRows.cols()) != width
        || sourceRows.rows() != source->size() || targetRows.rows() != target->size())
        throw InputError("the datasets have changed since this run");
    const Index size = source->size() + target->size();
    requireMemory(2 * 8 * double(size) * double(width), "embedding the datasets");
    LatentRows latent{Matrix(size, width), source->size()};
    latent.rows.topRows(source->size()) = model.embedSource(sourceRows, stop);
    latent.rows.bottomRows(target->size()) = model.embedTarget(targetRows, stop);
    return latent;
}

LatentRows Space::rowsOfClass(const std::string &name, const std::stop_token &stop) const
{
    const LatentRows all = rows(stop);
    Indices chosen;
    const auto choose = [&](const Labels &labels, const Strings &classNames, Index offset) {
        const auto label = std::ranges::find(classNames, name) - classNames.begin();
        for (Index row = 0; row < std::ssize(labels) && offset + row < all.rows.rows(); ++row) {
            if (labels[row] == label)
                chosen.push_back(offset + row);
        }
    };
    choose(source->labels, source->classNames, 0);
    const Index sourceSize = std::ssize(chosen);
    if (target->hasLabels())
        choose(target->labels, target->classNames, all.sourceSize);
    else if (const SharedRun predicting = result(stop))
        choose(predicting->predictions.labels, predicting->classNames, all.sourceSize);
    return {all.rows(chosen, Eigen::placeholders::all), sourceSize};
}

SharedRun Space::result(const std::stop_token &stop) const
{
    if (run || !source || !target)
        return run;
    RunContext context(stop, {});
    RunResult control = execute(spec, Workspace({source, target}), context);
    throwIfCancelled(stop);
    control.model.reset();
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
