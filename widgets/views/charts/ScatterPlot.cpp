#include "widgets/views/charts/ScatterPlot.h"

namespace shiftlab {
namespace {

constexpr double labelHeight = 14;

/// In order of preference: first those that lie `outward`, where there are fewer points to cover.
std::vector<QRectF> placesFor(const PointLabel &label, const QPointF &pixel, const QPointF &outward,
                              double width)
{
    const double gap = label.colour.isValid() ? 7 : 3;
    const double across = width / 2 + gap;
    const double down = labelHeight / 2 + gap;
    std::array<QPointF, 4> offsets{{{across, 0}, {-across, 0}, {0, -down}, {0, down}}};
    std::ranges::stable_sort(offsets, {}, [&](const QPointF &offset) {
        return -QPointF::dotProduct(offset, outward) / offset.manhattanLength();
    });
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
    const auto isClear = [&](const QRectF &place) {
        return isFree(place) && std::ranges::none_of(labels, [&](const PointLabel &other) {
                   return other.colour.isValid()
                          && place.adjusted(-4, -4, 4, 4).contains(project(other.position));
               });
    };
    for (const PointLabel &label : labels) {
        const QPointF pixel = project(label.position);
        if (!label.tip.isEmpty() && viewport.area.contains(pixel))
            canvas.map().hotspots.push_back({{pixel - QPointF(6, 6), QSizeF(12, 12)}, label.tip});
        const bool framed = label.colour.isValid();
        const Lettering lettering{Qt::AlignHCenter, framed ? style.text : style.quiet(), false, 10};
        const auto places = placesFor(label, pixel, pixel - project(Point::Zero()),
                                      std::min(canvas.widthOf(label.text, lettering), 150.0) + 5);
        auto place = std::ranges::find_if(places, isClear);
        if (place == places.end())
            place = std::ranges::find_if(places, isFree);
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
