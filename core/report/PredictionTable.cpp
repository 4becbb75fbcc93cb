#include "core/report/PredictionTable.h"

#include "core/base/Csv.h"

#include <ranges>

namespace shiftlab {

std::string predictionsCsv(const Predictions &predictions, const Strings &classNames,
                           const RowIds &rows, Probabilities probabilities)
{
    Indices listed;
    if (probabilities == Probabilities::OfEveryClass)
        listed = std::views::iota(Index(0), predictions.probabilities.cols())
                 | std::ranges::to<Indices>();
    std::ranges::sort(listed, naturalLess, [&](Index label) { return classNames[label]; });

    Strings cells{"row", "predicted", "name", "confidence"};
    for (const Index label : listed)
        cells.push_back("p_" + classNames[label]);
    std::string text = csvLine(cells);
    const auto format = [](float probability) { return fmt::format("{:.4g}", probability); };
    for (Index row = 0; row < predictions.size(); ++row) {
        const int predicted = predictions.labels[row];
        cells = {std::to_string(rows.fileRow(row)),
                 predicted == noLabel ? "" : classNames[predicted], rows.name(row),
                 format(predictions.confidence(row))};
        for (const Index label : listed)
            cells.push_back(format(predictions.probabilities(row, label)));
        text += csvLine(cells);
    }
    return text;
}

} // namespace shiftlab
