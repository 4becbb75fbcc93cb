#pragma once

#include "core/analysis/Labelling.h"

namespace shiftlab {

enum class ReviewScope { All, Suggested, Audit, Unlabelled, Labelled, Selected };

constexpr auto choiceNames(ReviewScope /*unused*/)
{
    return names("all", "suggested", "audit", "unlabelled", "labelled", "selected");
}

enum class ReviewSort { Doubt, Disagreement, Unfamiliarity, File };

constexpr auto choiceNames(ReviewSort /*unused*/)
{
    return names("doubt", "disagreement", "unfamiliarity", "file");
}

/// A target's samples with one run's predictions, and all else that orders them for review.
struct ReviewedSamples
{
    SharedDataset dataset;
    std::shared_ptr<const Classified> outcome;
    // Each has a value for every row, once it has been computed.
    std::vector<float> disagreement;
    std::vector<float> unfamiliarity;

    /// Empty for a sample of no known class.
    std::string_view predictedClass(Index row) const;
};

struct ReviewFilter
{
    ReviewScope scope = ReviewScope::All;
    ReviewSort sort = ReviewSort::Doubt;
    std::string className; ///< The label or, without one, the prediction. Empty for any.
    std::string search;    ///< Part of a name, a class or a category, or a row's number.
    Indices suggested;
    Indices selected;
};

/// The rows to show. Suggestions and the audit keep their own order.
Indices rowsToReview(const ReviewedSamples &samples, const Labelling &labelling,
                     const ReviewFilter &filter);

} // namespace shiftlab
