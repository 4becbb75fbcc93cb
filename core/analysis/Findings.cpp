#include "core/analysis/Findings.h"

#include "core/analysis/Exemplars.h"
#include "core/analysis/Reference.h"
#include "core/analysis/ShiftTest.h"
#include "core/analysis/Suggestions.h"
#include "core/data/NameIndex.h"
#include "core/kinds/adaptation/Split.h"

#include <ranges>

namespace shiftlab {

namespace {

constexpr double significance = 0.01;
constexpr std::size_t changesKept = 6;
constexpr Index mostGroups = 4;
constexpr Index examplesEach = 6;
constexpr Index mostGroupedRows = 2000;

/// A row of several pooled datasets, as a row of one of them.
SampleRef sampleIn(const Strings &pool, Index row, const Workspace &workspace)
{
    auto name = pool.begin();
    for (; row >= workspace.dataset(*name).size(); ++name)
        row -= workspace.dataset(*name).size();
    return {*name, row};
}

ShiftSize sizeOf(const Shift &shift)
{
    if (shift.pValue > significance && shift.changedCount == 0)
        return ShiftSize::None;
    return shift.separability < 70   ? ShiftSize::Small
           : shift.separability < 90 ? ShiftSize::Moderate
                                     : ShiftSize::Large;
}

Shift shiftOf(const AdaptationTask &task, const PreparedTask &domains, const Workspace &workspace,
              const std::stop_token &stop)
{
    const PreparedDomain &source = *domains.preparedSource;
    const PreparedDomain &target = *domains.preparedTarget;
    const Matrix &sourceRows = *source.domain->rows;
    const ShiftTest between = testForShift(*source.domain, *target.domain, stop);
    const Index half = std::min(sourceRows.rows() / 2, target.domain->size());
    const ShiftTest halves =
        testForShift(sourceRows.topRows(half), sourceRows.bottomRows(half), stop);

    Shift shift{.pValue = between.pValue,
                .separability = between.separability,
                .halvesSeparability = halves.separability};
    for (const Index row : between.typicalOfFirst)
        shift.typicalOfSource.push_back(sampleIn(task.sources, source.order[row], workspace));
    for (const Index row : between.typicalOfSecond)
        shift.typicalOfTarget.push_back({task.target, target.order[row]});
    // A backbone's features mean nothing one by one.
    if (domains.source->representation.empty()) {
        shift.changes = changedColumns(*domains.source, *source.mapping.columns, *domains.target,
                                       *target.mapping.columns);
        shift.changedCount = std::ssize(shift.changes);
        shift.changes.resize(std::min(shift.changes.size(), changesKept));
    }
    shift.size = sizeOf(shift);
    return shift;
}

std::vector<ClassShare> balanceOf(const Classified &outcome, const Dataset &source,
                                  const std::vector<float> &unfamiliarity)
{
    const Predictions &predictions = outcome.predictions;
    Eigen::VectorXd counts = Eigen::VectorXd::Zero(predictions.probabilities.cols());
    // Summed probabilities, since counting the best classes would all but lose the rare ones.
    for (const auto [row, strangeness] : std::views::enumerate(unfamiliarity)) {
        if (strangeness <= unfamiliarAbove)
            counts += predictions.probabilities.row(row).cast<double>().transpose();
    }
    const Indices sizes = source.classSizes();
    const auto labelled = double(std::ranges::fold_left(sizes, Index(0), std::plus()));
    const NameIndex inSource(source.classNames);
    std::vector<ClassShare> balance;
    for (Index label = 0; label < counts.size(); ++label) {
        const std::optional<Index> own = inSource.find(outcome.classNames[label]);
        balance.push_back({outcome.classNames[label],
                           own ? 100 * double(sizes[*own]) / labelled : 0,
                           100 * counts[label] / std::max(counts.sum(), 1.0)});
    }
    std::ranges::sort(balance, naturalLess, &ClassShare::name);
    return balance;
}

/// `places` are rows of the prepared target, in its random order.
std::vector<UnfamiliarGroup> groupsOf(Indices places, const PreparedDomain &target,
                                      const std::string &name, const std::stop_token &stop)
{
    const auto total = double(places.size());
    places.resize(std::min(std::ssize(places), mostGroupedRows));
    const Matrix rows = comparableRows(*target.domain->rows, places);
    const Index count = std::clamp<Index>(std::lround(std::sqrt(total / 4)), 1, mostGroups);
    const Exemplars centres = chooseExemplars(rows, Vector::Ones(rows.rows()), {}, count, stop);

    std::vector<UnfamiliarGroup> groups;
    for (auto [centre, members] :
         std::views::zip(centres.rows, rowsByClass(centres.nearest, int(centres.rows.size())))) {
        const Vector distances = (rows.rowwise() - rows.row(centre)).rowwise().squaredNorm();
        std::ranges::stable_sort(members, {}, [&](Index member) { return distances[member]; });
        UnfamiliarGroup &group =
            groups.emplace_back(std::lround(total * double(members.size()) / double(rows.rows())));
        for (const Index member : members | std::views::take(examplesEach))
            group.examples.push_back({name, target.order[places[member]]});
    }
    std::erase_if(groups, [](const UnfamiliarGroup &group) { return group.examples.empty(); });
    std::ranges::stable_sort(groups, std::greater(), &UnfamiliarGroup::size);
    return groups;
}

} // namespace

void addFindings(const RunResult &run, const std::vector<SharedRun> &others,
                 const Workspace &workspace, const std::stop_token &stop, Verdict &verdict)
{
    const AdaptationTask &task = run.spec.as<Adaptation>().task;
    // Standardising each domain by itself would hide a shift.
    const PreparedTask domains = prepareTask(task, {}, workspace);
    if (matchColumns({domains.source.get(), domains.target.get()}).problem.empty())
        verdict.shift = shiftOf(task, domains, workspace, stop);

    const std::vector<float> unfamiliarity = unfamiliarityFor(run, others, workspace, stop);
    verdict.balance = balanceOf(*run.classified(), *domains.source, unfamiliarity);
    Indices places;
    for (const auto [place, row] : std::views::enumerate(domains.preparedTarget->order)) {
        if (unfamiliarity[row] > unfamiliarAbove && !task.given.contains(row))
            places.push_back(place);
    }
    verdict.unknownShare = 100 * double(places.size()) / double(verdict.targetSize);
    if (!places.empty())
        verdict.unfamiliar =
            groupsOf(std::move(places), *domains.preparedTarget, task.target, stop);
}

} // namespace shiftlab
