#pragma once

#include <QColor>
#include <QFont>

namespace shiftlab {

/// The colours and the font of every figure, as a plain value that any thread may read. The
/// categorical colours stay apart under the common kinds of colour blindness.
struct FigureStyle
{
    /// The window's theme, unless a FigureStyleScope says otherwise. GUI thread only.
    static FigureStyle current();
    static FigureStyle onWhite();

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

    // These four are the same in both themes, and none of their colours is grey.
    /// Ten hues, then darker, lighter and turned rounds of them.
    QColor category(int index) const;

    /// For lines and bars: methods, geodesics, domains.
    QColor series(int index) const;

    /// From pale (0) to deep (1), in one hue.
    QColor shade(double value) const;

    /// From low (0) to high (1), every step of which stands out from the background.
    QColor ramp(double value) const;
};

/// Makes FigureStyle::current() another style for as long as it lives, to compose an export.
class FigureStyleScope
{
public:
    explicit FigureStyleScope(FigureStyle style);
    ~FigureStyleScope();
    FigureStyleScope(const FigureStyleScope &) = delete;
    FigureStyleScope &operator=(const FigureStyleScope &) = delete;
};

QColor mixed(const QColor &from, const QColor &to, double weight);
QColor translucent(QColor colour, double opacity);

} // namespace shiftlab
