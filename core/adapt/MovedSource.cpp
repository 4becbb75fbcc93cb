#include "core/adapt/MovedSource.h"

namespace shiftlab {

Fitted withMovedSource(const TrainingView &view, Transform move, Matrix labelledRows,
                       const ClassifierOptions &options, RunContext &context)
{
    labelledRows.conservativeResize(view.labelled.size() + view.shots.size(), Eigen::NoChange);
    labelledRows.bottomRows(view.shots.size()) = Transform()(*view.target->rows, view.shots.rows);
    return {std::move(move),
            {},
            fitClassifier(share(std::move(labelledRows)), view.trainingLabels(), options,
                          context.stop())};
}

} // namespace shiftlab
