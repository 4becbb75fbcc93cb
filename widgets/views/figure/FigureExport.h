#pragma once

#include "core/base/Files.h"
#include "widgets/views/figure/Canvas.h"

namespace shiftlab {

/// Writes .png, .svg or .pdf, as the extension says. Lettering and markers grow with `size` over
/// `screenSize`, so a large picture looks like the screen, only sharper. Any thread may call it.
void exportFigure(const Figure &figure, const Look &look, const Path &file, QSize size,
                  QSize screenSize);

} // namespace shiftlab
