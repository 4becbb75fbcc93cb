#pragma once

#include "widgets/views/charts/ScatterPlot.h"
#include "widgets/views/embedding/EmbeddingFigure.h"

namespace shiftlab {

/// One panel's points. The plot's id is the panel's index, and a marker's id is its point.
ScatterPlot panelPlot(const EmbeddingState &state, int index, const FigureStyle &style);

/// What labels a class among the points: its name or, if there are many long ones, its number.
QString classTag(const Strings &classNames, int label);

QColor outcomeColour(const FigureStyle &style, bool right);

} // namespace shiftlab
