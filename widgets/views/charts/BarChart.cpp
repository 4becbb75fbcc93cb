#include "widgets/views/charts/BarChart.h"

#include "widgets/views/charts/Plot.h"

namespace shiftlab {

std::pair<Lettering, int> letteringFor(const Canvas &canvas, double pitch, Qt::Alignment alignment)
{
    const int size = std::clamp(int(pitch), canvas.look().smallestLettering, 12);
    return {{.alignment = alignment, .size = size}, int(std::ceil(size / std::max(pitch, 0.01)))};
}

void BarChart::operator()(Canvas &canvas, QRectF area) const
{
    constexpr double axisHeight = 2 * Canvas::lineHeight;
    const FigureStyle &style = canvas.style();
    canvas.takeTitle(area, title, figure);
    const auto count = double(std::max(bars.size(), 1UZ));
    const double pitch = std::min(56.0, (area.height() - axisHeight) / count);
    const auto [lettering, every] = letteringFor(canvas, pitch - 1, Qt::AlignRight);

    std::vector<double> values = alsoCovers;
    values.push_back(0);
    double nameWidth = 0;
    double textWidth = 0;
    for (const Bar &bar : bars) {
        values.push_back(bar.value);
        nameWidth = std::max(nameWidth, canvas.widthOf(bar.name, lettering));
        textWidth = std::max(textWidth, canvas.widthOf(bar.text, lettering));
    }
    const QRectF names = takeLeft(area, std::min(nameWidth, 0.4 * area.width()) + 8);
    const QRectF texts(area.right() - textWidth, area.top(), textWidth, area.height());
    area.setRight(texts.left() - 8);
    const QRectF field = takeTop(area, pitch * count);
    const Scale scale({}, values, field.width() / 40);
    const auto across = [&](double value) {
        return std::lerp(field.left() + 2, field.right() - 2, scale.fraction(value));
    };

    Plot plot(field);
    for (int i = 0; every == 1 && bars.size() > 6 && i < std::ssize(bars); i += 2)
        plot.fill({field.left(), field.top() + pitch * i, field.width(), pitch}, style.ink(0.035));
    const QRectF ticks = takeTop(area, Canvas::lineHeight);
    for (qsizetype i = 0; i < scale.labels().size(); ++i) {
        const double x = across(scale.ticks()[i]);
        plot.rule({x, field.top()}, {x, field.bottom()}, style.ink(0.09));
        canvas.text({x - 30, ticks.top(), 60, ticks.height()}, scale.labels()[i],
                    {Qt::AlignHCenter, style.quiet(), false, 11});
    }
    canvas.text({names.left(), area.top(), texts.right() - names.left(), Canvas::lineHeight},
                valueLabel, {Qt::AlignHCenter});
    for (int i = 0; const Bar &bar : bars) {
        const double top = field.top() + pitch * i;
        plot.fill({QPointF(across(0), top + 0.16 * pitch),
                   QPointF(across(bar.value), top + 0.84 * pitch)},
                  bar.colour);
        if (i++ % every == 0)
            canvas.text({names.left(), top, names.width() - 6, pitch}, bar.name, lettering);
        if (every == 1)
            canvas.text({texts.left(), top, texts.width(), pitch}, bar.text, lettering);
        canvas.map().hotspots.push_back(
            {{field.left(), top, field.width(), pitch}, QStringList{bar.name} + bar.tip});
    }
    plot.rule({across(0), field.top()}, {across(0), field.bottom()}, style.ink(0.55));
    plot.draw(canvas);
}

} // namespace shiftlab
