#include "widgets/views/figure/FigureStyle.h"

#include "widgets/style/Theme.h"

#include <QGuiApplication>
#include <QPalette>

#include <span>

namespace shiftlab {
namespace {

std::optional<FigureStyle> scopedStyle;

FigureStyle styleOfTheme(bool dark)
{
    const ThemeColours &colours = themeColours(dark);
    QFont font = QGuiApplication::font();
    font.setPixelSize(12);
    font.setHintingPreference(QFont::PreferVerticalHinting); // Widths then hold at any scale.
    return {.dark = dark,
            .font = font,
            .background = colours.page,
            .text = colours.text,
            .source = colours.source,
            .target = colours.target,
            .bad = dark ? 0xF07A2A : 0xD55E00};
}

QColor along(std::span<const QRgb> stops, double value)
{
    const double place = std::clamp(value, 0.0, 1.0) * double(stops.size() - 1);
    const std::size_t before = std::min(std::size_t(place), stops.size() - 2);
    return mixed(stops[before], stops[before + 1], place - double(before));
}

} // namespace

FigureStyle FigureStyle::current()
{
    return scopedStyle ? *scopedStyle : styleOfTheme(isDarkTheme());
}

FigureStyle FigureStyle::onWhite()
{
    return styleOfTheme(false);
}

FigureStyleScope::FigureStyleScope(FigureStyle style)
{
    scopedStyle = std::move(style);
}

FigureStyleScope::~FigureStyleScope()
{
    scopedStyle.reset();
}

QColor FigureStyle::ink(double strength) const
{
    return mixed(background, text, strength);
}

QColor FigureStyle::category(int index) const
{
    // Five are from M. Petroff, "Accessible Color Sequences for Data Visualization", 2021. The
    // others stand in for its greys and dull tones.
    constexpr std::array<QRgb, 10> hues{0x3F90DA, 0xFFA90E, 0xBD1F01, 0x14A06E, 0x832DB6,
                                        0xA5622D, 0xE76300, 0xA9BC1F, 0xEE6FBE, 0x3FD0E0};
    const QColor hue = hues[index % hues.size()];
    const auto changed = [&](float turn, float lightness) {
        return QColor::fromHslF(std::fmod(hue.hslHueF() + turn, 1.0F),
                                std::max(hue.hslSaturationF(), 0.75F), lightness)
            .toRgb();
    };
    switch (index / hues.size() % 4) {
    case 1:
        return changed(0, 0.5F * hue.lightnessF() + 0.08F);
    case 2:
        return changed(0, 0.4F * hue.lightnessF() + 0.56F);
    case 3:
        return changed(0.07F, 0.55F);
    default:
        return hue;
    }
}

QColor FigureStyle::series(int index) const
{
    // They differ in lightness too, and the first four keep clear of the domains' blue and orange.
    constexpr std::array<QRgb, 6> colours{0x009E73, 0x7B52D9, 0xE87FBB,
                                          0xA3A314, 0xD55E00, 0x56B4E9};
    return index < std::ssize(colours) ? QColor(colours[index]) : category(index + 4);
}

QColor FigureStyle::shade(double value) const
{
    constexpr std::array<QRgb, 3> blues{0xEAF2FA, 0x74B0DA, 0x0B4C94};
    return along(blues, value);
}

QColor FigureStyle::ramp(double value) const
{
    constexpr std::array<QRgb, 5> viridis{0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
    return along(viridis, std::lerp(0.17, 0.94, value));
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
