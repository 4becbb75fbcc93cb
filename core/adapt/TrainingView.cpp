#include "core/adapt/TrainingView.h"

namespace shiftlab {

Labels TrainingView::trainingLabels() const
{
    Labels labels = labelled.labels;
    labels.append_range(shots.labels);
    return labels;
}

} // namespace shiftlab
