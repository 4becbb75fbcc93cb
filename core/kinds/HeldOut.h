#pragma once

#include "core/data/Dataset.h"
#include "core/kinds/Scores.h"

namespace shiftlab {

/// The target's labels. They only score predictions, and no method's signature can take them.
struct HeldOut
{
    Labels truth;  ///< In the dataset's order; empty for an unlabelled target.
    Indices shots; ///< The rows whose labels the method saw. They are not scored.
    /// In an open set, how many classes the model knows. A row of a later class should get none.
    std::optional<int> knownClasses;

    /// Whether this class is one that the model of an open set does not know.
    bool isUnknown(int label) const { return knownClasses && label >= *knownClasses; }
    /// For a row that has a label.
    bool isRight(Index row, int predicted) const
    {
        return predicted == (isUnknown(truth[row]) ? noLabel : truth[row]);
    }

    /// `truth`, with no label for the shots.
    Labels scoredTruth() const;
    Scores score(const Labels &predicted) const;
};

/// The dataset's labels as indices into `classNames`, which gains the classes that it lacks.
/// Classes are matched by name. Empty for an unlabelled dataset.
Labels labelsAmong(const Dataset &dataset, Strings &classNames);

bool shareAClass(const Dataset &source, const Dataset &target);

/// Notes on the classes that only one side has, or that the two spell differently.
Strings classMismatches(const Dataset &source, const Dataset &target);

} // namespace shiftlab
