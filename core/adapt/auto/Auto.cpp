// `auto` lets several methods vote, each by its circular validation score:
// docs/methods/auto.md gives the reasons.
#include "core/adapt/Methods.h"
#include "core/adapt/Validation.h"
#include "core/adapt/auto/Preparation.h"
#include "core/base/Threads.h"

#include <cmath>
#include <mutex>
#include <ranges>

namespace shiftlab {
namespace {

/// A candidate's weight falls by a factor e for every so many points that it trails the best.
constexpr double pointsPerFold = 12;

/// A smaller lead over no adaptation, in points, is taken for noise.
constexpr double leastLead = 1;

/// No adaptation still works if it reaches this share of the best score.
constexpr double soundControl = 0.6;

/// The vote is held among this many rows of each domain, or 20 a class if that is more.
constexpr Index mostRows = 4000;

/// One run of SPL is noisy, so it votes as several, on different columns and sizes.
constexpr std::array splSizes{64, 32, 96, 48, 80, 40, 56, 72, 88, 64};
constexpr double splWeight = 5;

struct NoOptions
{
};

Fit fitOf(const Method &method, const Parameters &parameters = {})
{
    return [method, resolved = method.schema.resolve(parameters, method.id)](
               const TrainingView &view, RunContext &context) {
        return method.fit(view, resolved, context);
    };
}

struct Candidate
{
    std::string name;
    const Prepared *prepared;
    std::vector<Fit> fits; ///< The first is validated; the others see random columns.
    double prior = 1;

    Fitted fitted;
    std::vector<Labels> votes; ///< For each fit; none if the method cannot run here.
    double score = 0;
    double weight = 0;

    std::string title() const { return fmt::format("{} on {}", name, prepared->name); }

    void validate(RunContext &context)
    {
        try {
            fitted = fits.front()(prepared->view, context);
            const Predictions predictions = fitted.classifyTarget(prepared->view, context.stop());
            score = validationScore(Validation::Circular, fits.front(), prepared->view, predictions,
                                    context);
            votes.assign(fits.size(), predictions.labels);
        } catch (const Cancelled &) {
            throw;
        } catch (const Error &) {
            votes.clear();
        }
    }

    void voteAgain(std::size_t fit, RunContext &context)
    {
        const TrainingView narrower = withSomeColumns(prepared->view, 0.8, context.random());
        votes[fit] = fits[fit](narrower, context).classifyTarget(narrower, context.stop()).labels;
    }
};

std::vector<Candidate> candidatesFor(const Prepared &plain, const Prepared &scaled)
{
    std::vector<Fit> spls;
    spls.reserve(splSizes.size());
    for (const int size : splSizes)
        spls.push_back(fitOf(splMethod(), {{"dimensions", std::to_string(size)}}));
    std::vector<Candidate> candidates;
    for (const Prepared *prepared : {&plain, &scaled}) {
        for (const Method &method : {sourceOnlyMethod(), jdaMethod(), medaMethod()})
            candidates.push_back({method.name, prepared, {fitOf(method)}});
    }
    candidates.push_back({"SPL", &scaled, spls, splWeight});
    return candidates;
}

/// Runs jobs side by side, each with its own seed, as this part of the progress.
void runJobs(const std::vector<std::function<void(RunContext &)>> &jobs, double from, double to,
             RunContext &context)
{
    const std::uint64_t seed = context.random().nextSeed();
    std::mutex mutex;
    double done = 0;
    const auto runJob = [&](Index i) {
        RunContext own(context.stop(), {});
        own.random() = Random(seed, i);
        jobs[i](own);
        const std::scoped_lock lock(mutex);
        context.report(std::lerp(from, to, ++done / double(jobs.size())), "trying methods");
    };
    parallelFor(std::ssize(jobs), runJob, context.stop());
}

/// Drops the candidates that do not beat the control, which is the first, and weighs the others.
void weigh(std::vector<Candidate> &candidates)
{
    const double control = candidates.front().score;
    std::erase_if(candidates, [&](const Candidate &each) {
        return each.votes.empty() || each.score < control;
    });
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
    double total = 0;
    for (Candidate &each : candidates) {
        each.weight =
            each.prior * std::exp((each.score - candidates.front().score) / pointsPerFold);
        total += each.weight;
    }
    for (Candidate &each : candidates)
        each.weight /= total;
}

/// In the best candidate's space, a row takes the vote on the nearest target row.
Fitted modelOfVote(const std::vector<Candidate> &candidates, const TrainingView &view)
{
    Matrix tally = Matrix::Zero(view.target->size(), view.classCount);
    for (const Candidate &each : candidates) {
        for (const Labels &labels : each.votes) {
            for (Index row = 0; row < tally.rows(); ++row)
                tally(row, labels[row]) += each.weight / double(each.votes.size());
        }
    }
    const Candidate &best = candidates.front();
    Fitted fitted{Transform(best.prepared->source).then(best.fitted.embedSource),
                  Transform(best.prepared->target).then(best.fitted.embedTarget)};
    Labels votes(tally.rows());
    for (Index row = 0; row < tally.rows(); ++row)
        tally.row(row).maxCoeff(&votes[row]);
    fitted.classifier = {NearestHead{share(fitted.embedTarget(*view.target->rows)), votes},
                         view.classCount};
    return fitted;
}

Fitted fitAuto(const TrainingView &whole, const NoOptions & /*options*/, RunContext &context)
{
    if (whole.source->width() != whole.target->width()) {
        context.note("chose ILS, the one method for domains of different widths");
        return fitOf(ilsMethod())(whole, context);
    }
    const TrainingView view = sampleOf(whole, std::max(mostRows, Index(20) * whole.classCount));
    const auto noAdaptation = [&](std::string_view reason) {
        context.note(fmt::format("chose no adaptation: {}", reason));
        return fitOf(sourceOnlyMethod())(whole, context);
    };

    const Prepared plain{"the features as they are", view};
    const Prepared scaled = rescaled(view, context.stop());
    std::vector<Candidate> candidates = candidatesFor(plain, scaled);
    std::vector<std::function<void(RunContext &)>> jobs;
    jobs.reserve(candidates.size());
    for (Candidate &each : candidates)
        jobs.emplace_back([&each](RunContext &own) { each.validate(own); });
    runJobs(jobs, 0, 0.5, context);

    const double control = candidates.front().score;
    const Labels unadapted = candidates.front().votes.at(0);
    weigh(candidates);
    if (candidates.front().score < control + leastLead)
        return noAdaptation(
            fmt::format("no method clearly beat its circular validation score of {:.0f}", control));
    // Labels from a control that has broken down say nothing of the balance.
    if (control >= soundControl * candidates.front().score && differsInBalance(view, unadapted))
        return noAdaptation(
            "the domains differ in their class balance, which aligning them would erase");

    jobs.clear();
    for (Candidate &each : candidates) {
        for (std::size_t fit = 1; fit < each.fits.size(); ++fit)
            jobs.emplace_back([&each, fit](RunContext &own) { each.voteAgain(fit, own); });
    }
    runJobs(jobs, 0.5, 1, context);

    const auto share = [](const Candidate &each) {
        return fmt::format("{} {:.0f}% (score {:.0f})", each.title(), 100 * each.weight,
                           each.score);
    };
    context.note(fmt::format("a vote by circular validation, where no adaptation scores {:.0f}: {}",
                             control, joined(candidates | std::views::transform(share))));
    return modelOfVote(candidates, view);
}

} // namespace

Method autoMethod()
{
    Method method =
        makeMethod({.id = "auto",
                    .name = "Auto",
                    .description = "Tries several methods and scalings, checks each without target "
                                   "labels, and lets those that beat no adaptation vote."},
                   Schema<NoOptions>(), fitAuto);
    method.allowsDifferentWidths = true;
    return method;
}

} // namespace shiftlab
