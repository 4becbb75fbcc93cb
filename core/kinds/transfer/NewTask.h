#pragma once

#include "core/adapt/TrainingView.h"
#include "core/base/RunContext.h"
#include "core/deep/mucale/TunedSvm.h"
#include "core/kinds/Classified.h"
#include "core/kinds/Scores.h"
#include "core/kinds/transfer/LabelSets.h"

namespace shiftlab {

/// The labels of the task that features are transferred to: a class for each row, or a set of them.
/// The test labels only score.
class NewTask
{
public:
    /// Throws an InputError if the training set cannot teach two classes.
    NewTask(const Dataset &train, const Dataset &test, LabelSeparator separator);

    struct Answer
    {
        Classifier classifier;
        Predictions predictions;
        Scores scores;
    };

    /// These take features with a row for each sample of the training or the test set.
    TunedSvm tune(const Matrix &train, const std::stop_token &stop) const;
    Answer solve(const Matrix &train, const Matrix &test, double cost,
                 const std::stop_token &stop) const;

    bool hasSets() const { return m_sets.has_value(); }
    const LabelledRows &labelled() const { return m_labelled; }

    /// What labels index: those that are learnt, then those that only the test set has.
    const Strings &classNames() const { return m_classNames; }
    const HeldOut &heldOut() const { return m_heldOut; }
    const Strings &notes() const { return m_notes; }

private:
    Labels readSets(const Dataset &train, const Dataset &test, LabelSeparator separator);
    Scores scoreSets(const LabelSets &sets, const Matrix &scores, const Labels &predicted) const;

    LabelledRows m_labelled; ///< Shuffled.
    SvmLabels m_labels;
    std::optional<LabelSets> m_sets;
    Index m_learntClasses = 0; ///< In the sets.
    int m_learntLabels = 0;
    Strings m_classNames;
    HeldOut m_heldOut;
    Strings m_notes;
};

} // namespace shiftlab
