#pragma once

#include "core/data/Dataset.h"
#include "core/kinds/transfer/Transfer.h"
#include "core/model/Classifier.h"

namespace shiftlab {

/// The labels of a multi-label task, where "cat;sofa" is a set of two classes and "none" the
/// empty set. Sets and classes are numbered as they are met.
class LabelSets
{
public:
    explicit LabelSets(LabelSeparator separator);

    /// The number of each row's set, or noLabel. Order, case and outer spaces do not matter.
    Labels add(const Dataset &dataset);

    const Strings &classes() const { return m_classes; }
    Strings setNames() const;

    /// A row for each of these sets, with 1 for each of the classes that it has.
    Matrix members(const Labels &sets) const;

private:
    int classNumber(std::string_view name);

    char m_separator;
    Strings m_classes;
    std::map<std::string, int> m_classNumbers;
    std::vector<Labels> m_sets;
    std::map<Labels, int> m_setNumbers;
};

/// Predicts the likeliest of the first `setCount` sets, from an SVM for each class.
Classifier setClassifier(const Matrix &svms, const LabelSets &sets, int setCount);

/// A note, if the dataset's labels look like sets.
Strings notesOnSeparators(const Dataset &dataset);

} // namespace shiftlab
