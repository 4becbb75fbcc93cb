#include "widgets/views/charts/ScatterPlot.h"

namespace shiftlab {
void ScatterPlot::operator()(Canvas &canvas, QRectF area) const
{
    const Viewport viewport{scene,      area.toRect(), canvas.camera(cameraName, initialCamera),
                            cameraName, turns,         id,
                            stretches};
    canvas.draw(viewport, siblings);
    canvas.painter().setPen(canvas.style().ink(0.18));
    canvas.painter().setBrush(Qt::NoBrush);
    canvas.painter().drawRect(viewport.area.adjusted(0.5, 0.5, -0.5, -0.5));
    drawPointLabels(canvas, viewport, labels);
}

} // namespace shiftlab
