#include "core/adapt/TrainingView.h"

#include "core/base/Hash.h"

#include <ranges>

namespace shiftlab {

std::shared_ptr<Domain> domainOf(Matrix rows)
{
    const std::uint64_t key = hashOf(rows);
    return std::make_shared<Domain>(share(std::move(rows)), key);
}

LabelledRows rowsWithLabels(const Labels &labels)
{
    LabelledRows labelled;
    for (const auto [row, label] : std::views::enumerate(labels)) {
        if (label != noLabel) {
            labelled.rows.push_back(row);
            labelled.labels.push_back(label);
        }
    }
    return labelled;
}

Labels TrainingView::trainingLabels() const
{
    Labels labels = labelled.labels;
    labels.append_range(shots.labels);
    return labels;
}

} // namespace shiftlab
