#include "core/adapt/SurestLabels.h"

#include "core/linalg/Statistics.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace shiftlab {

Labels surestLabels(Labels labels, const Vector &sureness, int classCount, double share)
{
    for (Indices &members : rowsByClass(labels, classCount)) {
        std::ranges::stable_sort(members, std::greater(), [&](Index row) { return sureness[row]; });
        const auto kept = Index(std::ceil(double(members.size()) * share));
        for (const Index row : members | std::views::drop(kept))
            labels[row] = noLabel;
    }
    return labels;
}

} // namespace shiftlab
