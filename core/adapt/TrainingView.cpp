#include "core/adapt/TrainingView.h"

#include "core/base/Hash.h"

namespace shiftlab {

std::shared_ptr<Domain> domainOf(Matrix rows)
{
    const std::uint64_t key = hashOf(rows);
    return std::make_shared<Domain>(share(std::move(rows)), key);
}

Labels TrainingView::trainingLabels() const
{
    Labels labels = labelled.labels;
    labels.append_range(shots.labels);
    return labels;
}

} // namespace shiftlab
