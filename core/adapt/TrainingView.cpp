#include "core/adapt/TrainingView.h"

namespace shiftlab {

std::shared_ptr<const PrincipalComponents> Domain::components(Index count,
                                                              const std::stop_token &stop) const
{
    count = std::min({count, size(), width()});
    return memo.get(std::to_string(count), [&] { return principalComponents(*rows, count, stop); });
}

Labels TrainingView::trainingLabels() const
{
    Labels labels = labelled.labels;
    labels.append_range(shots.labels);
    return labels;
}

} // namespace shiftlab
