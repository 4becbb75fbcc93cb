#pragma once

#include "core/analysis/Verdict.h"
#include "widgets/views/verdict/VerdictFigure.h"

namespace shiftlab {

// The drawings inside the verdict's cards.

/// Draws a card's frame, title and sentence, and returns the area that is left inside it.
QRectF drawCard(Canvas &canvas, const QRectF &area, const QString &title, const QString &text);

/// Wraps text at the top of the area, and takes its lines from it.
void takeParagraph(Canvas &canvas, QRectF &area, const QString &text, const Lettering &lettering);

/// Each run's accuracy as a dot within its range.
void drawRanges(Canvas &canvas, QRectF area, const std::vector<RunEstimate> &runs, int recommended);

/// The accuracy and its range against the number of labels.
void drawLearningCurve(Canvas &canvas, QRectF area, const std::vector<RunEstimate> &curve);

/// The source's share of each bin beside the target's.
void drawHistogram(Canvas &canvas, QRectF area, const ColumnChange &change);

/// A pair of bars a class. If not all fit, those that change most are shown.
void drawBalance(Canvas &canvas, QRectF area, std::vector<ClassShare> balance);

/// A heading above as many pictures, or names, as fit.
void drawSamples(Canvas &canvas, QRectF area, const QString &heading, const QColor &colour,
                 const std::vector<SampleTile> &tiles);

/// Says which colour is the source's and which the target's, at the right of the area.
void drawDomainKey(Canvas &canvas, QRectF line);

} // namespace shiftlab
