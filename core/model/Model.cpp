#include "core/model/Model.h"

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
    if (embed.stages.empty())
        return classifier.predict(rows, stop);
    return classifier.predict(embed(rows, stop), stop);
}

} // namespace shiftlab
