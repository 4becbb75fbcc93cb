#include "core/experiment/Adaptation.h"

#include "core/adapt/Methods.h"
#include "core/deep/DeepMethods.h"
#include "core/experiment/Split.h"

namespace shiftlab {
namespace {

void checkWidths(const RunSpec &spec, const Dataset &source, const Dataset &target)
{
    if (source.width() == target.width())
        return;
    const Method &method = adaptationMethod(spec.method.id);
    if (method.allowsDifferentWidths && spec.conditions.protocol == Protocol::Semi)
        return;
    throw InputError("{} has {} and {} has {}; {} {}", source.name,
                     counted(source.width(), "feature"), target.name, target.width(), method.name,
                     method.allowsDifferentWidths
                         ? "needs target labels to bridge them: use the semi protocol"
                         : "needs the same features in both");
}

void checkAdaptation(const RunSpec &spec, const Workspace &workspace)
{
    const Dataset &source = workspace.dataset(spec.task.source);
    const Dataset &target = workspace.dataset(spec.task.target);
    if (!source.hasLabels())
        throw InputError("the source {} has no labels to learn from", source.name);
    if (source.classCount() == 1) {
        throw InputError("the source {} has only the class '{}', so there is nothing to tell apart",
                         source.name, source.classNames.front());
    }
    if (spec.conditions.protocol == Protocol::Semi && !target.hasLabels())
        throw InputError("the semi protocol needs target labels, and {} has none", target.name);
    checkWidths(spec, source, target);
}

Predictions inFileOrder(const Predictions &shuffled, const Indices &fileRows)
{
    Predictions ordered = shuffled;
    for (std::size_t row = 0; row < fileRows.size(); ++row) {
        ordered.labels[fileRows[row]] = shuffled.labels[row];
        ordered.confidence[fileRows[row]] = shuffled.confidence[row];
    }
    return ordered;
}

SharedMatrix inFileOrder(const Matrix &shuffled, const Indices &fileRows)
{
    Matrix ordered(shuffled.rows(), shuffled.cols());
    ordered(fileRows, Eigen::placeholders::all) = shuffled;
    return share(std::move(ordered));
}

void fitAndScore(const Workspace &workspace, RunContext &context, RunResult &result)
{
    const RunSpec &spec = result.spec;
    const Method &method = adaptationMethod(spec.method.id);
    Split split = splitTask(spec, workspace);
    context.log().notes =
        classMismatches(workspace.dataset(spec.task.source), workspace.dataset(spec.task.target));

    Model model =
        method.fit(split.view, method.schema.resolve(spec.method.parameters, method.id), context);
    context.report(1, "classifying");
    const auto source = workspace.prepared(spec.task.source, spec.conditions.preprocessing);
    const auto target = workspace.prepared(spec.task.target, spec.conditions.preprocessing);
    if (model.readsPictures()) {
        model.pictureOutputs = {inFileOrder(*model.pictureOutputs[0], source->fileRows),
                                inFileOrder(*model.pictureOutputs[1], target->fileRows)};
        result.predictions = model.classify(*model.pictureOutputs[1]);
    } else {
        result.predictions =
            inFileOrder(model.classify(*target->domain->rows, context.stop()), target->fileRows);
        model.embedSource = Transform(source->preprocessing).then(model.embedSource);
        model.embedTarget = Transform(target->preprocessing).then(model.embedTarget);
    }
    result.model = std::move(model);
    result.scores = split.heldOut.score(result.predictions.labels);
    result.classNames = std::move(split.classNames);
    result.truth = std::move(split.heldOut.truth);
    result.shots = std::move(split.heldOut.shots);
}

} // namespace

const std::vector<Method> &adaptationMethods()
{
    static const std::vector<Method> methods{
        sourceOnlyMethod(),     coralMethod(),     ilsMethod(),
        deepSourceOnlyMethod(), deepCoralMethod(), deepLogCoralMethod(),
    };
    return methods;
}

const Method &adaptationMethod(std::string_view id)
{
    const auto found = std::ranges::find(adaptationMethods(), id, &Method::id);
    if (found == adaptationMethods().end())
        throw InputError("{} is not an adaptation method", methodNamed(id).id);
    return *found;
}

ExperimentKind adaptationKind()
{
    return {.id = "adaptation",
            .name = "Adaptation",
            .roles = {{&Task::source, "S", "source"}, {&Task::target, "T", "target"}},
            .methods = {adaptationMethods().begin(), adaptationMethods().end()},
            .startingMethods = {{"source-only"}, {"coral"}, {"ils"}},
            .scores = {{std::string(accuracyScore), "Accuracy"},
                       {std::string(balancedAccuracyScore), "Balanced"}},
            .hasProtocols = true,
            .check = checkAdaptation,
            .run = fitAndScore};
}

} // namespace shiftlab
