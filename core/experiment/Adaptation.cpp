#include "core/experiment/Adaptation.h"

#include "core/adapt/Methods.h"
#include "core/adapt/Validation.h"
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

std::optional<Validation> validationIn(const Conditions &conditions)
{
    const auto found = conditions.details.find(selectionKey);
    if (found == conditions.details.end() || found->second == "auto")
        return std::nullopt;
    return parseChoice<Validation>(found->second, selectionKey);
}

Parameter selectionParameter()
{
    Parameter parameter{.key = std::string(selectionKey),
                        .label = "Select by",
                        .help = "How a sweep's best point is chosen without target labels. auto is "
                                "circular validation, where there is a sweep.",
                        .kind = ParameterKind::Choice,
                        .defaultValue = "auto",
                        .choices = {"auto"}};
    parameter.choices.append_range(allNames<Validation>());
    return parameter;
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
    if (validationIn(spec.conditions) == Validation::Shots
        && spec.conditions.protocol != Protocol::Semi)
        throw InputError("selecting by target shots needs the semi protocol");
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

/// The means of k classes span k - 1 dimensions, and a smaller latent space must merge some.
void noteFewDimensions(const Parameters &parameters, const TrainingView &view, RunContext &context)
{
    const auto dimensions = parameters.find("dimensions");
    const Index needed = std::min<Index>(view.classCount - 1, view.source->width());
    if (dimensions != parameters.end() && parseReal(dimensions->second) < double(needed)) {
        context.note(fmt::format("dimensions={} is few for {} classes; try {} or more",
                                 dimensions->second, view.classCount, needed));
    }
}

void fitAndScore(const Workspace &workspace, RunContext &context, RunResult &result)
{
    const RunSpec &spec = result.spec;
    const Method &method = adaptationMethod(spec.method.id);
    Split split = splitTask(spec, workspace);
    context.log().notes =
        classMismatches(workspace.dataset(spec.task.source), workspace.dataset(spec.task.target));

    const Parameters parameters = method.schema.resolve(spec.method.parameters, method.id);
    noteFewDimensions(parameters, split.view, context);
    const Fit fit = [&](const TrainingView &view, RunContext &own) {
        return method.fit(view, parameters, own);
    };
    Model model = fit(split.view, context);
    context.report(1, "classifying");
    const Predictions predictions = model.classifyTarget(split.view, context.stop());
    Scores scores;
    if (const std::optional<Validation> validation = validationIn(spec.conditions)) {
        context.report(1, "validating");
        scores.emplace(validationKey,
                       validationScore(*validation, fit, split.view, predictions, context));
    }

    const auto source = workspace.prepared(spec.task.source, spec.conditions.preprocessing);
    const auto target = workspace.prepared(spec.task.target, spec.conditions.preprocessing);
    result.predictions = inFileOrder(predictions, target->fileRows);
    if (model.readsPictures()) {
        model.pictureOutputs = {inFileOrder(*model.pictureOutputs[0], source->fileRows),
                                inFileOrder(*model.pictureOutputs[1], target->fileRows)};
    } else {
        model.embedSource = Transform(source->preprocessing).then(model.embedSource);
        model.embedTarget = Transform(target->preprocessing).then(model.embedTarget);
    }
    result.model = std::move(model);
    result.scores = split.heldOut.score(result.predictions.labels);
    result.scores.merge(scores);
    result.classNames = std::move(split.classNames);
    result.truth = std::move(split.heldOut.truth);
    result.shots = std::move(split.heldOut.shots);
}

} // namespace

const std::vector<Method> &adaptationMethods()
{
    static const std::vector<Method> methods{
        autoMethod(),
        sourceOnlyMethod(),
        coralMethod(),
        ilsMethod(),
        deepSourceOnlyMethod(),
        deepCoralMethod(),
        deepLogCoralMethod(),
        saMethod(),
        gfkMethod(),
        tcaMethod(),
        jdaMethod(),
        medaMethod(),
        splMethod(),
        sinkhornMethod(),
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

MethodChoice matchedControl(const MethodChoice &method)
{
    const Method &adapting = adaptationMethod(method.id);
    const Method &control = adaptationMethod(adapting.control);
    Parameters shared = adapting.controlParameters;
    for (const Parameter &parameter : control.schema.parameters) {
        if (const auto found = method.parameters.find(parameter.key);
            found != method.parameters.end())
            shared.insert(*found);
    }
    return {control.id, control.schema.resolve(shared, control.id)};
}

ExperimentKind adaptationKind()
{
    return {.id = "adaptation",
            .name = "Adaptation",
            .roles = {{&Task::source, "S", "source"}, {&Task::target, "T", "target"}},
            .methods = {adaptationMethods().begin(), adaptationMethods().end()},
            .startingMethods = {{"source-only"}, {"auto"}},
            .scores = {{std::string(accuracyScore), "Accuracy"},
                       {std::string(balancedAccuracyScore), "Balanced"}},
            .hasProtocols = true,
            .details = {{selectionParameter()}},
            .check = checkAdaptation,
            .run = fitAndScore};
}

} // namespace shiftlab
