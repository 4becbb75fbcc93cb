#include "core/kinds/adaptation/Adaptation.h"

#include "core/data/SharedRows.h"
#include "core/kinds/adaptation/MethodList.h"
#include "core/kinds/adaptation/Split.h"
#include "core/model/ClassScores.h"
#include "core/model/Pooling.h"

#include <ranges>

namespace shiftlab {

namespace {

bool hasTargetLabels(const Request<Adaptation> &request)
{
    return request.settings.protocol == Protocol::Semi || !request.task.given.empty();
}

void checkSources(const Strings &sources, const Workspace &workspace)
{
    if (sources.empty())
        throw InputError("choose a dataset as the source");
    Strings classNames;
    for (const std::string &name : sources) {
        const Dataset &source = workspace.dataset(name);
        if (!source.hasLabels())
            throw InputError("the source {} has no labels to learn from", name);
        classNames.append_range(source.classNames);
    }
    if (std::ranges::count(classNames, classNames.front()) == std::ssize(classNames)) {
        throw InputError("the source {} has only the class '{}', so there is nothing to tell apart",
                         pooledName(sources), classNames.front());
    }
}

void checkColumns(const Request<Adaptation> &request, const Workspace &workspace)
{
    const Method &method = adaptationMethod(request.method.id);
    const Dataset &target = workspace.dataset(request.task.target);
    for (const std::string &name : request.task.sources) {
        const Dataset &source = workspace.dataset(name);
        const bool sameWidth = source.width() == target.width();
        const std::string problem = matchColumns({&source, &target}).problem;
        if (problem.empty() || (request.preparation.asInVersion02 && sameWidth))
            continue;
        // A method would take two spaces of one width for the same space.
        if (sameWidth)
            throw InputError("{}", problem);
        if (!method.allowsDifferentWidths)
            throw InputError("{}; {} needs the same features in both", problem, method.name);
        if (!hasTargetLabels(request))
            throw InputError(
                "{}; {} needs target labels to bridge them: give some, or use the semi protocol",
                problem, method.name);
    }
}

SharedMatrix placedAt(const Matrix &shuffled, const Indices &order)
{
    Matrix placed(shuffled.rows(), shuffled.cols());
    placed(order, Eigen::placeholders::all) = shuffled;
    return share(std::move(placed));
}

void noteSharedRows(const PreparedTask &domains, const Workspace &workspace, RunContext &context)
{
    const Dataset &source = *domains.source;
    const Dataset &target = *domains.target;
    const auto shared = workspace.memo().get(source.name + '\n' + target.name, [&] {
        return rowsInBoth(source, target, context.stop());
    });
    if (!shared->empty()) {
        context.note(fmt::format(
            "{} of {} also in {}, which flatters a score", counted(std::ssize(*shared), "row"),
            target.name + (shared->size() == 1 ? " is" : " are"), source.name));
    }
}

/// Names the class shares that have moved furthest from the source's.
void noteClassShares(const Predictions &predictions, const Split &split, RunContext &context)
{
    constexpr double leastMove = 0.05;
    const RowVector after = predictions.classShares();
    const RowVector before = labelShares(split.view.labelled.labels, after.size());
    const RowVector moves = (after - before).cwiseAbs();
    Indices moved = std::views::iota(Index(0), moves.size()) | std::ranges::to<Indices>();
    std::erase_if(moved, [&](Index label) { return moves[label] < leastMove; });
    std::ranges::stable_sort(moved, std::greater(), [&](Index label) { return moves[label]; });
    Strings parts;
    for (const Index label : moved)
        parts.push_back(fmt::format("{} from {:.2f} to {:.2f}", split.classNames[label],
                                    before[label], after[label]));
    if (!parts.empty() && after.sum() > 0)
        context.note("estimated changes in the classes' shares: " + abridged(parts, 4));
}

/// Takes the class from each sample of no known class, now and for new samples.
void openTheSet(const Method &method, Classifier &classifier, Predictions &predictions,
                RunContext &context)
{
    classifier.openSet = true;
    predictions.rejectUnfamiliar();
    const Index rejected = std::ranges::count(predictions.labels, noLabel);
    context.note(
        classifier.familiarity
            ? fmt::format("{} of {} got no class", rejected, counted(predictions.size(), "sample"))
            : method.name + " gives every sample a class, even in an open set");
}

/// Joins what the method learnt with the preparation that came before it.
Classified outcomeOf(Fitted fitted, const Predictions &predictions, Split split)
{
    const PreparedDomain &source = *split.domains.preparedSource;
    const PreparedDomain &target = *split.domains.preparedTarget;
    const auto mappingOf = [&](const PreparedDomain &domain, const Transform &embed) {
        Transform whole = fitted.networkOutputs ? Transform() : domain.mapping.embed;
        return DomainMapping{domain.mapping.columns, whole.then(embed)};
    };
    const auto knownClasses = split.classNames.begin() + fitted.classifier.classCount;
    Classified outcome{.classNames = split.classNames,
                       .predictions = predictions.placedAt(target.order),
                       .heldOut = std::move(split.heldOut),
                       .model = Model{Backbone::of(*split.domains.target),
                                      mappingOf(target, fitted.embedTarget), fitted.network,
                                      std::move(fitted.classifier),
                                      Strings(split.classNames.begin(), knownClasses)},
                       .sourceMapping = mappingOf(source, fitted.embedSource)};
    if (const auto &outputs = fitted.networkOutputs)
        outcome.stored = {placedAt(*outputs->source, source.order),
                          placedAt(*outputs->target, target.order)};
    return outcome;
}

} // namespace

void Adaptation::check(const Request<Adaptation> &request, const Workspace &workspace)
{
    checkSources(request.task.sources, workspace);
    const Dataset &target = workspace.dataset(request.task.target);
    const GivenLabels &given = request.task.given;
    if (!given.empty() && (given.begin()->first < 0 || given.rbegin()->first >= target.size()))
        throw InputError("a label is given for a row that {} does not have", target.name);
    if (request.settings.protocol == Protocol::Semi && !target.hasLabels())
        throw InputError("the semi protocol needs target labels, and {} has none", target.name);
    if (request.settings.selection == Validation::Shots && !hasTargetLabels(request))
        throw InputError(
            "selecting by target shots needs the semi protocol, or some target labels");
    checkColumns(request, workspace);
}

Measured<Classified> Adaptation::run(const Request<Adaptation> &request, const Workspace &workspace,
                                     RunContext &context)
{
    const Method &method = adaptationMethod(request.method.id);
    Split split = splitTask(request, workspace);
    context.log().notes = split.domains.notes;
    context.log().notes.append_range(classMismatches(*split.domains.source, *split.domains.target));
    noteSharedRows(split.domains, workspace, context);
    const Parameters parameters = method.schema.resolve(request.method.parameters, method.id);

    const Fit fit = [&](const TrainingView &view, RunContext &own) {
        return method.fit(view, parameters, own);
    };
    Fitted fitted = fit(split.view, context);
    context.report(1, "classifying");
    Predictions predictions = fitted.classifyTarget(split.view, context.stop());

    Scores scores;
    if (const std::optional<Validation> validation = request.settings.selection) {
        context.report(1, "validating");
        scores.emplace(validationScoreName,
                       validationScore(*validation, fit, split.view, predictions, context));
    }
    if (request.settings.openSet) {
        openTheSet(method, fitted.classifier, predictions, context);
        split.heldOut.knownClasses = split.view.classCount;
    }
    if (const auto *blend = std::get_if<BlendHead>(&fitted.classifier.head);
        blend && blend->classFactors.size() > 0)
        noteClassShares(predictions, split, context);
    Classified outcome = outcomeOf(std::move(fitted), predictions, std::move(split));
    scores.merge(outcome.heldOut.score(outcome.predictions.labels));
    return {std::move(scores), std::move(outcome)};
}

} // namespace shiftlab
