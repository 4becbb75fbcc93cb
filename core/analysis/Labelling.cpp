#include "core/analysis/Labelling.h"

#include <ranges>

namespace shiftlab {

GivenLabels Labelling::forTraining() const
{
    GivenLabels kept = labels;
    std::erase_if(kept, [this](const auto &entry) { return isAudited(entry.first); });
    return kept;
}

GivenLabels Labelling::forAudit() const
{
    GivenLabels kept = labels;
    std::erase_if(kept, [this](const auto &entry) { return !isAudited(entry.first); });
    return kept;
}

Indices Labelling::extendAudit(Index datasetSize, Index count)
{
    Indices drawn;
    // A stream of its own, so that the draw is independent of any shuffle that a method saw.
    constexpr std::uint64_t auditStream = 0xa0d17;
    for (const Index row : Random(datasetSize, auditStream).permutation(datasetSize)) {
        if (std::ssize(drawn) < count && !labels.contains(row) && !isAudited(row))
            drawn.push_back(row);
    }
    audit.append_range(drawn);
    std::ranges::sort(audit);
    return drawn;
}

GivenLabels labelsInFile(const Dataset &dataset)
{
    GivenLabels labels;
    for (Index row = 0; row < dataset.size(); ++row) {
        if (const std::string_view name = dataset.classOf(row); !name.empty())
            labels.emplace_hint(labels.end(), row, name);
    }
    return labels;
}

} // namespace shiftlab
