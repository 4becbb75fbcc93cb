#pragma once

#include "core/model/Calibration.h"
#include "core/model/KernelExpansion.h"
#include "core/model/Predictions.h"

#include <optional>
#include <stop_token>
#include <variant>

namespace shiftlab {

// A head turns rows of a latent space into class probabilities. Each is plain data, and has
//     width()     of the rows that it takes,
//     isWhole()   whether its parts fit each other, which a damaged session's may not,
//     predict().

/// Takes the class of the nearest labelled row. Half of the probability goes to that class, and
/// the five nearest rows share the other half by their closeness.
struct NearestHead
{
    SharedMatrix rows; ///< Of length 1 if `byCosine`.
    Labels labels;
    bool byCosine = false;

    Index width() const { return rows->cols(); }
    bool isWhole(int classCount) const;
    Predictions predict(const MatrixView &queries, int classCount,
                        const std::stop_token &stop) const;
};

/// The softmax of linear scores.
struct LinearHead
{
    SharedMatrix weights; ///< A row for each of `classes`, with the bias last.
    Labels classes;

    Index width() const { return weights->cols() - 1; }
    bool isWhole(int classCount) const;
    Predictions predict(const MatrixView &queries, int classCount,
                        const std::stop_token &stop) const;
};

/// The softmax of a kernel machine's scores.
struct KernelHead
{
    Index inputWidth = 0;
    KernelExpansion scores; ///< An output for each of `classes`.
    RowVector biases;
    Labels classes;

    Index width() const { return inputWidth; }
    bool isWhole(int classCount) const;
    Predictions predict(const MatrixView &queries, int classCount,
                        const std::stop_token &stop) const;
};

/// The softmax of scores that are sums of decision trees' leaves. A node is the split of that
/// number if it is not negative, and otherwise the leaf -1 - node.
struct TreesHead
{
    Index inputWidth = 0;
    Labels classes;

    // For each tree.
    std::vector<int> roots;
    std::vector<int> outputs; ///< The place in `classes` of the score that it adds to.

    // For each split. Its children come after it.
    std::vector<int> columns;
    std::vector<double> thresholds;
    std::vector<int> below; ///< The next node for a value up to the threshold.
    std::vector<int> above;

    std::vector<double> leaves;

    Index width() const { return inputWidth; }
    bool isWhole(int classCount) const;
    Predictions predict(const MatrixView &queries, int classCount,
                        const std::stop_token &stop) const;
};

/// A weighted mean of calibrated heads' probabilities, which is then moved towards a target domain.
struct BlendHead
{
    struct Member
    {
        std::variant<LinearHead, KernelHead, TreesHead> head;
        Calibration calibration;
        double weight = 1;

        /// Calibrated, and not weighted.
        Matrix probabilities(const MatrixView &queries, int classCount,
                             const std::stop_token &stop) const;
    };

    std::vector<Member> members;
    /// Multiply the mean's probabilities, for classes whose shares have changed. It may be empty.
    RowVector classFactors;
    /// Added after that. It carries what some target rows have shown to the rows around them.
    std::optional<KernelExpansion> correction;

    Index width() const;
    bool isWhole(int classCount) const;
    Matrix probabilities(const MatrixView &queries, int classCount,
                         const std::stop_token &stop) const;
    Predictions predict(const MatrixView &queries, int classCount,
                        const std::stop_token &stop) const;
};

using Head = std::variant<NearestHead, LinearHead, KernelHead, TreesHead, BlendHead>;

} // namespace shiftlab
