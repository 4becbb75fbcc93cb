#include "core/model/Model.h"

#include "core/base/Threads.h"

namespace shiftlab {

void Backbone::requireSameAs(const Dataset &dataset) const
{
    if (!name.empty() && !dataset.representation.empty() && dataset.representation != name) {
        throw InputError("the features of {} are from {}, and the model's from {}", dataset.name,
                         dataset.representation, name);
    }
    if (weightsHash != 0 && dataset.weightsHash != 0 && dataset.weightsHash != weightsHash)
        throw InputError("the weights in {} have changed since the model was trained", name);
}

bool Model::isWhole() const
{
    return input.columns && input.columns->isWhole() && shiftlab::isWhole(input.embed)
           && classifier.isWhole() && classifier.classCount == std::ssize(classNames);
}

Predictions Model::classify(const MatrixView &rows, const std::stop_token &stop) const
{
    return classifyMapped(input.embed, classifier, rows, stop);
}

Predictions classifyMapped(const Transform &embed, const Classifier &classifier,
                           const MatrixView &rows, const std::stop_token &stop)
{
    if (embed.outputWidth(rows.cols()) != classifier.width())
        throw InputError("the model was not made for rows of {}", counted(rows.cols(), "feature"));
    const auto classifyBlock = [&](const MatrixView &block) {
        return embed.stages.empty() ? classifier.predict(block, stop)
                                    : classifier.predict(embed(block, stop), stop);
    };
    // A block's intermediate arrays stay small. A neighbour search needs all rows to repay its
    // index.
    constexpr Index blockSize = 2048;
    if (rows.rows() <= 2 * blockSize || std::holds_alternative<NearestHead>(classifier.head))
        return classifyBlock(rows);
    Predictions all{Labels(rows.rows()), FloatMatrix(rows.rows(), classifier.classCount),
                    std::vector<float>(classifier.familiarity ? rows.rows() : 0)};
    const auto fill = [&](Index first, Index size) {
        const Predictions own = classifyBlock(rows.middleRows(first, size));
        std::ranges::copy(own.labels, all.labels.begin() + first);
        all.probabilities.middleRows(first, size) = own.probabilities;
        if (classifier.familiarity)
            std::ranges::copy(own.unfamiliarity, all.unfamiliarity.begin() + first);
    };
    forEachBlock(rows.rows(), blockSize, fill, stop);
    return all;
}

} // namespace shiftlab
