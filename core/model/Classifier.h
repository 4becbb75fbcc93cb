#pragma once

#include "core/base/Parameters.h"
#include "core/base/RunContext.h"
#include "core/model/Familiarity.h"
#include "core/model/Heads.h"

namespace shiftlab {

enum class ClassifierKind { Nearest, Cosine, Svm, Logistic, Trees };

constexpr auto choiceNames(ClassifierKind /*unused*/)
{
    return names("nearest", "cosine", "svm", "logistic", "trees");
}

/// The options of each method that ends in a classifier derive from this.
struct ClassifierOptions
{
    ClassifierKind classifier = ClassifierKind::Nearest;
    double cost = 1;
};

/// The start of such a method's schema.
template <std::derived_from<ClassifierOptions> Options>
Schema<Options> classifierSchema()
{
    return Schema<Options>()
        .add(&Options::classifier,
             {.key = "classifier",
              .label = "Classifier",
              .help = "The nearest labelled sample, by distance or by cosine, a linear model, or "
                      "boosted trees."})
        .add(&Options::cost, {.key = "cost",
                              .label = "Cost",
                              .help = "How closely svm and logistic fit the labels, as a multiple "
                                      "of a value derived from the data's scale.",
                              .minimum = 1e-6,
                              .maximum = 1e6,
                              .logScale = true,
                              .advanced = true});
}

struct Classifier
{
    Head head;
    int classCount = 0;
    std::optional<Familiarity> familiarity;
    bool openSet = false; ///< Whether a row of no known class gets no label.

    Index width() const;
    /// Whether its parts fit each other, which a damaged session's may not.
    bool isWhole() const;
    Predictions predict(const MatrixView &queries, const std::stop_token &stop = {}) const;
};

Classifier fitClassifier(SharedMatrix rows, Labels labels, const ClassifierOptions &options,
                         const std::stop_token &stop = {});

/// For rows that are class scores already.
Classifier largestScoreClassifier(int classCount);

/// Numbers the classes that are present from 0, and returns their old numbers.
Labels renumber(Labels &labels);

} // namespace shiftlab
