#include "widgets/views/figure/FigureStyle.h"

#include "widgets/style/Theme.h"

#include <QGuiApplication>
#include <QPalette>

#include <span>

namespace shiftlab {
namespace {

QColor along(std::span<const QRgb> stops, double value)
{
    const double place = std::clamp(value, 0.0, 1.0) * double(stops.size() - 1);
    const std::size_t before = std::min(std::size_t(place), stops.size() - 2);
    return mixed(stops[before], stops[before + 1], place - double(before));
}

} // namespace

FigureStyle FigureStyle::current()
{
    const QPalette palette = QGuiApplication::palette();
    QFont font = QGuiApplication::font();
    font.setPixelSize(12);
    font.setHintingPreference(QFont::PreferVerticalHinting); // Widths then hold at any scale.
    return {.dark = isDarkTheme(),
            .font = font,
            .background = palette.color(QPalette::Base),
            .text = palette.color(QPalette::Text),
            .source = sourceColour(),
            .target = targetColour(),
            .bad = isDarkTheme() ? 0xF07A2A : 0xD55E00};
}

QColor FigureStyle::ink(double strength) const
{
    return mixed(background, text, strength);
}

QColor FigureStyle::category(int index) const
{
    // M. Petroff, "Accessible Color Sequences for Data Visualization", 2021.
    constexpr std::array<QRgb, 10> hues{0x3F90DA, 0xFFA90E, 0xBD1F01, 0x94A4A2, 0x832DB6,
                                        0xA96B59, 0xE76300, 0xB9AC70, 0x717581, 0x92DADD};
    const QColor hue = mixed(hues[index % hues.size()], Qt::white, dark ? 0.12 : 0);
    switch (index / hues.size() % 4) {
    case 1:
        return mixed(hue, Qt::black, dark ? 0.33 : 0.42);
    case 2:
        return mixed(hue, Qt::white, 0.48);
    case 3:
        return mixed(hue, QColor(0x00C070), 0.55);
    default:
        return hue;
    }
}

QColor FigureStyle::series(int index) const
{
    // They differ in lightness too, and the first four keep clear of the domains' blue and orange.
    constexpr std::array<QRgb, 6> onLight{0x009E73, 0x6A3FC8, 0xE58FBF,
                                          0x5C5C5C, 0xD55E00, 0x56B4E9};
    constexpr std::array<QRgb, 6> onDark{0x17A67E, 0x8F78FF, 0xF2A0CC,
                                         0xF0F0F0, 0xF07A2A, 0x9AD8FA};
    return index < std::ssize(onLight) ? QColor((dark ? onDark : onLight)[index])
                                       : category(index - 6);
}

QColor FigureStyle::shade(double value) const
{
    constexpr std::array<QRgb, 3> onLight{0xE3EEF8, 0x5BA3D0, 0x08306B};
    constexpr std::array<QRgb, 3> onDark{0x28394A, 0x3F8CC4, 0xD6EEFF};
    return along(dark ? onDark : onLight, value);
}

QColor FigureStyle::ramp(double value) const
{
    constexpr std::array<QRgb, 5> viridis{0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
    return along(viridis, dark ? std::lerp(0.2, 1.0, value) : std::lerp(0.95, 0.0, value));
}

QColor mixed(const QColor &from, const QColor &to, double weight)
{
    const auto mix = [&](int a, int b) { return qRound(std::lerp(a, b, weight)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor translucent(QColor colour, double opacity)
{
    colour.setAlphaF(float(opacity));
    return colour;
}

} // namespace shiftlab
