#include "core/experiment/Predictions.h"

#include "core/base/Csv.h"

namespace shiftlab {

std::string predictionsCsv(const Labels &predicted, const Strings &classNames)
{
    std::string text = csvLine({"row", "predicted"});
    for (std::size_t row = 0; row < predicted.size(); ++row)
        text += csvLine({std::to_string(row), classNames[predicted[row]]});
    return text;
}

} // namespace shiftlab
