#include "core/kinds/transfer/Transfer.h"

#include <ranges>

namespace shiftlab {

std::vector<const Representation *> Transferred::representations() const
{
    std::vector<const Representation *> all;
    all.reserve(levels.size() + 4);
    for (const Representation &level : levels)
        all.push_back(&level);
    if (withBackbone)
        all.insert(all.end(),
                   {&withBackbone->levelsOnly, &seeds, &withBackbone->untouched, &fused});
    else
        all.insert(all.end(), {&fused, &seeds});
    return all;
}

Classified Transferred::classifiedBy(std::size_t level) const
{
    Classified own = classified;
    own.predictions = levels.at(level).predictions;
    if (own.model) {
        const Index allWidth = own.stored->source->cols();
        const Index width =
            (allWidth - (withBackbone ? withBackbone->width : 0)) / std::ssize(levels);
        Matrix picker = Matrix::Zero(allWidth, width);
        picker.middleRows(Index(level) * width, width).setIdentity();
        own.sourceMapping.embed = own.model->input.embed = Transform().project(std::move(picker));
    }
    return own;
}

bool Transferred::isWhole() const
{
    const auto fits = [&](const Representation *each) {
        return each->predictions.size() == classified.predictions.size()
               && shiftlab::isWhole(each->predictions, std::ssize(classified.classNames));
    };
    const auto listsUnits = [](const Matrix &peculiar) {
        return peculiar.size() == 0 || peculiar.cols() >= 2;
    };
    const bool widthFits =
        !withBackbone || !classified.stored || !classified.stored->source
        || (withBackbone->width >= 0 && withBackbone->width <= classified.stored->source->cols());
    return classified.isWhole() && widthFits && (!classified.model || classified.stored)
           && !levels.empty() && std::ranges::all_of(representations(), fits)
           && units.matches.cols() == 2 && std::ranges::all_of(units.peculiar, listsUnits);
}

Matrix Transferred::answers() const
{
    const std::vector<const Representation *> all = representations();
    Matrix labels(classified.predictions.size(), all.size());
    for (const auto [column, each] : std::views::enumerate(all))
        std::ranges::copy(each->predictions.labels, labels.col(column).begin());
    return labels;
}

std::vector<Variant> Transferred::variants() const
{
    std::vector<Variant> all;
    for (const Representation *each : representations())
        all.push_back({each->name, each->scores});
    return all;
}

} // namespace shiftlab
