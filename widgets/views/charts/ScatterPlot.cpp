#include "widgets/views/charts/ScatterPlot.h"

namespace shiftlab {
namespace {

constexpr double labelHeight = 15;

/// In order of preference.
std::vector<QRectF> placesFor(const PointLabel &label, const QPointF &pixel, double width)
{
    const double gap = label.colour.isValid() ? 9 : 3;
    const double across = width / 2 + gap;
    const double down = labelHeight / 2 + gap;
    std::vector<QPointF> offsets{{across, 0}, {-across, 0}, {0, -down}, {0, down}};
    if (!label.beside)
        offsets = {{0, 0}, {0, -labelHeight}, {0, labelHeight}, {width / 2, 0}, {-width / 2, 0}};
    std::vector<QRectF> places;
    places.reserve(offsets.size());
    for (const QPointF &offset : offsets)
        places.emplace_back(pixel + offset - QPointF(width, labelHeight) / 2,
                            QSizeF(width, labelHeight));
    return places;
}

void drawLabels(Canvas &canvas, const Viewport &viewport, const std::vector<PointLabel> &labels)
{
    const Projector project = viewport.projector();
    const FigureStyle &style = canvas.style();
    std::vector<QRectF> taken;
    const auto isFree = [&](const QRectF &place) {
        return viewport.area.contains(place)
               && std::ranges::none_of(
                   taken, [&](const QRectF &other) { return other.intersects(place); });
    };
    for (const PointLabel &label : labels) {
        const QPointF pixel = project(label.position);
        if (!label.tip.isEmpty() && viewport.area.contains(pixel))
            canvas.map().hotspots.push_back({{pixel - QPointF(6, 6), QSizeF(12, 12)}, label.tip});
        const bool framed = label.colour.isValid();
        const Lettering lettering{Qt::AlignHCenter, framed ? style.text : style.quiet(), false,
                                  framed ? 11 : 10};
        const auto places =
            placesFor(label, pixel, std::min(canvas.widthOf(label.text, lettering), 150.0) + 6);
        const auto place = std::ranges::find_if(places, isFree);
        if (place == places.end())
            continue;
        if (framed) {
            canvas.painter().setPen(QPen(label.colour, 1.3));
            canvas.painter().setBrush(translucent(style.background, 0.82));
            canvas.painter().drawRoundedRect(*place, 4, 4);
        }
        canvas.text(*place, label.text, lettering);
        taken.push_back(place->adjusted(0, 0.1, 0, -0.1));
    }
}

} // namespace

void ScatterPlot::operator()(Canvas &canvas, QRectF area) const
{
    const Viewport viewport{scene,      area.toRect(), canvas.camera(cameraName, initialCamera),
                            cameraName, turns,         id};
    canvas.draw(viewport, siblings);
    canvas.painter().setPen(canvas.style().ink(0.18));
    canvas.painter().setBrush(Qt::NoBrush);
    canvas.painter().drawRect(viewport.area.adjusted(0.5, 0.5, -0.5, -0.5));
    drawLabels(canvas, viewport, labels);
}

} // namespace shiftlab
