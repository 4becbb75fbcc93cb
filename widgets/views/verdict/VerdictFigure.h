#pragma once

#include "core/analysis/Verdict.h"
#include "widgets/views/figure/Canvas.h"

#include <QImage>

namespace shiftlab {

struct SampleTile
{
    QString name;
    bool hasPicture = false;
    QImage picture; ///< Null until it has been decoded.
};

/// The answer in a sentence, above cards for the runs, the shift, the balance and the unfamiliar
/// samples. Those samples are hotspots.
Figure verdictFigure(const Verdict &verdict,
                     const std::function<SampleTile(const SampleRef &)> &tileOf);

} // namespace shiftlab
