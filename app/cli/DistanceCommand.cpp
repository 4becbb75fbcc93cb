#include "app/cli/Commands.h"
#include "app/cli/Datasets.h"
#include "app/cli/Terminal.h"
#include "core/analysis/DomainGap.h"
#include "core/analysis/Latent.h"

#include <nlohmann/json.hpp>

namespace shiftlab::cli {
namespace {

class DistanceCommand final : public Command
{
    std::string name() const override { return "distance"; }
    std::string description() const override
    {
        return "Measure how far apart two datasets' covariances are";
    }

    std::vector<Option> options() override
    {
        return {{"--source", &m_source, "One dataset", true},
                {"--target", &m_target, "The other", true},
                {"--ridge", &m_ridge, "Added to each diagonal, as a share of the mean variance"},
                preprocessOption(m_preprocessing),
                backboneOption(m_backbone)};
    }

    ExitStatus run() override
    {
        const auto preprocessing = parseChoice<Preprocessing>(m_preprocessing, "--preprocess");
        const std::vector<SharedDataset> datasets = loadDatasets({m_source, m_target}, m_backbone);
        const LatentRows rows{pooledRows(datasets, {preprocessing}), datasets[0]->size()};
        const DomainGap gap = domainGap(rows.source(), rows.target(), m_ridge);
        printNotes(datasets);
        print(gap, referenceFor(rows), rows.rows.cols());
        return Success;
    }

    /// The gap between two random halves of the source, if each has a covariance.
    std::optional<DomainGap> referenceFor(const LatentRows &rows) const
    {
        try {
            const LatentRows halves = rows.halvesOfSource();
            return domainGap(halves.source(), halves.target(), m_ridge);
        } catch (const InputError &) {
            return std::nullopt;
        }
    }

    void print(const DomainGap &gap, const std::optional<DomainGap> &halves, Index width) const
    {
        Json distances;
        Json reference;
        std::vector<Strings> table{{"metric", "distance", "between halves of the source"}};
        for (const SpdMetric metric : allValues<SpdMetric>()) {
            distances[nameOf(metric)] = gap.distances[metric];
            table.push_back({nameOf(metric), fmt::format("{:.8g}", gap.distances[metric]),
                             halves ? fmt::format("{:.8g}", halves->distances[metric]) : ""});
            if (halves)
                reference[nameOf(metric)] = halves->distances[metric];
        }
        if (json) {
            printJson({{"distances", distances},
                       {"halves", reference},
                       {"features", width},
                       {"ridge", m_ridge},
                       {"source", {{"rank", gap.ranks[0]}, {"added", gap.ridges[0]}}},
                       {"target", {{"rank", gap.ranks[1]}, {"added", gap.ridges[1]}}}});
            return;
        }
        printTable(table);
        fmt::println("\nRanks {} and {} of {}. Ridge {} adds {:.4g} and {:.4g} to the diagonals.",
                     gap.ranks[0], gap.ranks[1], width, m_ridge, gap.ridges[0], gap.ridges[1]);
        fmt::println(
            "A distance shows a shift only where it is well above that between the halves.");
    }

    std::string m_source;
    std::string m_target;
    std::string m_backbone;
    double m_ridge = defaultRidge;
    std::string m_preprocessing = nameOf(Preprocessing::Automatic);
};

} // namespace

std::unique_ptr<Command> distanceCommand()
{
    return std::make_unique<DistanceCommand>();
}

} // namespace shiftlab::cli
