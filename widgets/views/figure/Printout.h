#pragma once

#include "core/base/Files.h"
#include "widgets/views/figure/Canvas.h"

#include <QImage>

namespace shiftlab {

/// A figure's size and look on paper.
struct PageFormat
{
    // The text widths of the usual two-column templates, in centimetres.
    static constexpr double oneColumn = 8.25;
    static constexpr double twoColumns = 17.5;
    static constexpr double smallestFontSize = 7;
    static constexpr double largestFontSize = 24;
    static constexpr double shortestSide = 3;
    static constexpr double longestSide = 120;

    double width = twoColumns;
    std::optional<double> height; ///< Without one, it follows what the figure holds.
    double fontSize = 8;          ///< Of ordinary lettering, in points.
    int dotsPerInch = 300;
    bool isWhite = true; ///< Or else in the window's theme.
    bool hasCaption = true;
};

/// How a figure would like to be shaped.
struct FigureShape
{
    std::size_t panels = 1;
    double aspect = 1.7;     ///< Each panel's width over its height.
    double narrowest = 250;  ///< A panel's least width.
    double legendLength = 0; ///< Of all its entries in one line.

    double heightFor(double width) const;
};

/// A figure that is laid out for a file. Any thread may use it.
class Printout
{
public:
    /// Lettering has the format's size, and none is smaller than PageFormat::smallestFontSize.
    Printout(Figure figure, Look look, const FigureShape &shape, const PageFormat &format);

    /// Lettering and markers grow with `pixels` over `screenSize`, so a large picture looks like
    /// the screen, only sharper.
    Printout(Figure figure, Look look, QSize pixels, QSize screenSize);

    QSizeF centimetres() const;
    /// The size in print of lettering of so many pixels.
    double pointsOf(int pixels) const;

    /// As large as fits the bounds.
    std::pair<QImage, FigureMap> preview(QSize bounds) const;

    /// Writes .png, .svg or .pdf, as the extension says.
    void save(const Path &file) const;

private:
    FigureMap drawOn(QPaintDevice &device, double width) const;

    Figure m_figure;
    Look m_look;
    QSizeF m_layout; ///< In the figure's own pixels.
    QSizeF m_inches;
    int m_dotsPerInch;
};

} // namespace shiftlab
