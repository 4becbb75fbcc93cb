#pragma once

#include <QColor>
#include <QFont>

namespace shiftlab {

/// The colours and the font of every figure, as a plain value that any thread may read. The
/// categorical colours stay apart under the common kinds of colour blindness.
struct FigureStyle
{
    /// From the application's palette.
    static FigureStyle current();

    bool dark = false;
    QFont font;
    QColor background;
    QColor text;
    QColor source;
    QColor target;
    QColor bad; ///< Errors and losses; their opposites take the source's colour.

    /// From the background (0) to the text colour (1).
    QColor ink(double strength) const;
    QColor quiet() const { return ink(0.68); }

    /// Ten hues, then lighter and darker rounds of them.
    QColor category(int index) const;

    /// For lines and bars: methods, geodesics, domains.
    QColor series(int index) const;

    /// From faint (0) to strong (1), in one hue.
    QColor shade(double value) const;

    /// From low (0) to high (1), every step of which stands out from the background.
    QColor ramp(double value) const;
};

QColor mixed(const QColor &from, const QColor &to, double weight);
QColor translucent(QColor colour, double opacity);

} // namespace shiftlab
