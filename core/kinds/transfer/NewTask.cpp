#include "core/kinds/transfer/NewTask.h"

#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/model/LinearModels.h"

namespace shiftlab {

namespace {

/// A prediction holds a probability for each set, so rarer sets than these are not predicted.
constexpr int mostSets = 1000;

} // namespace

NewTask::NewTask(const Dataset &train, const Dataset &test, LabelSeparator separator)
    : m_learntLabels(train.classCount()), m_classNames(train.classNames)
{
    Labels labels = train.labels;
    if (separator == LabelSeparator::None) {
        m_heldOut.truth = labelsAmong(test, m_classNames);
        m_notes = classMismatches(train, test);
        m_notes.append_range(notesOnSeparators(train));
    } else {
        labels = readSets(train, test, separator);
    }
    if (m_learntLabels < 2)
        throw InputError("{} needs labels of two classes or more to learn from", train.name);

    for (const Index row : Random(train.size()).permutation(train.size())) {
        if (labels[row] != noLabel) {
            m_labelled.rows.push_back(row);
            m_labelled.labels.push_back(labels[row]);
        }
    }
    m_labels.labels = m_labelled.labels;
    if (m_sets)
        m_labels.members = m_sets->members(m_labelled.labels).leftCols(m_learntClasses);
}

Labels NewTask::readSets(const Dataset &train, const Dataset &test, LabelSeparator separator)
{
    LabelSets &sets = m_sets.emplace(separator);
    Labels labels = sets.add(train);
    m_learntClasses = std::ssize(sets.classes());
    m_learntLabels = std::min(int(sets.setNames().size()), mostSets);
    m_heldOut.truth = sets.add(test);
    m_classNames = sets.setNames();
    if (const Strings unseen(sets.classes().begin() + m_learntClasses, sets.classes().end());
        !unseen.empty())
        m_notes.push_back(fmt::format("classes only in {}, which are ranked at random: {}",
                                      test.name, abridged(unseen)));
    return labels;
}

TunedSvm NewTask::tune(const Matrix &train, const std::stop_token &stop) const
{
    return tunedSvm(train(m_labelled.rows, Eigen::placeholders::all), m_labels, stop);
}

NewTask::Answer NewTask::solve(const Matrix &train, const Matrix &test, double cost,
                               const std::stop_token &stop) const
{
    const SharedMatrix rows = share(train(m_labelled.rows, Eigen::placeholders::all));
    Answer answer;
    if (m_sets) {
        const Matrix svms = fitLinearModel({*rows, m_labels.members, cost}, stop);
        answer.classifier = setClassifier(svms, *m_sets, m_learntLabels);
        answer.predictions = answer.classifier.predict(test, stop);
        answer.scores = scoreSets(*m_sets, linearScores(svms, test), answer.predictions.labels);
    } else {
        answer.classifier = fitClassifier(rows, m_labels.labels, {ClassifierKind::Svm, cost}, stop);
        answer.predictions = answer.classifier.predict(test, stop);
        answer.scores = m_heldOut.score(answer.predictions.labels);
        answer.classifier.classCount = m_learntLabels;
    }
    return answer;
}

Scores NewTask::scoreSets(const LabelSets &sets, const Matrix &scores,
                          const Labels &predicted) const
{
    const LabelledRows scored = rowsWithLabels(m_heldOut.truth);
    const Matrix members = sets.members(scored.labels);
    Matrix ofEveryClass = Matrix::Zero(members.rows(), members.cols());
    ofEveryClass.leftCols(scores.cols()) = scores(scored.rows, Eigen::placeholders::all);
    const Vector precisions = classPrecisions(ofEveryClass, members);
    if (precisions.size() == 0)
        return {};
    return {{std::string(mapScore), 100 * precisions.mean()},
            {std::string(exactMatchScore),
             scoreOf(m_heldOut.score(predicted), accuracyScore).value_or(0)}};
}

} // namespace shiftlab
