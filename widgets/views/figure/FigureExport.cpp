#include "widgets/views/figure/FigureExport.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"
#include "core/base/Text.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace shiftlab {
namespace {

constexpr int longestSide = 32000; // What Qt can paint on.
constexpr int pixelsPerInch = 96;

} // namespace

void exportFigure(const Figure &figure, const Look &look, const Path &file, QSize size,
                  QSize screenSize)
{
    if (size.isEmpty() || std::max(size.width(), size.height()) > longestSide)
        throw InputError("a figure's sides must be from 1 to {} pixels", longestSide);
    requireWritableFile(file);
    const double scale = std::min(double(size.width()) / screenSize.width(),
                                  double(size.height()) / screenSize.height());
    const auto drawOn = [&](QPaintDevice &device) {
        QPainter painter(&device);
        painter.scale(scale, scale);
        drawFigure(painter, QSizeF(size) / scale, figure, look);
    };

    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".png") {
        requireMemory(2 * 4 * double(size.width()) * size.height(), "a picture of this size");
        QImage image(size, QImage::Format_RGB32);
        drawOn(image);
        if (!image.save(&bytes, "PNG"))
            throw InputError("{}: the picture is too large to encode", file.string());
    } else if (extension == ".svg") {
        QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);
        svg.setOutputDevice(&bytes);
        svg.setResolution(pixelsPerInch);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle(QString::fromStdString(file.stem().string()));
        svg.setDescription("Drawn by Shiftlab");
        drawOn(svg);
    } else if (extension == ".pdf") {
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Shiftlab");
        pdf.setResolution(pixelsPerInch);
        pdf.setPageSize(
            QPageSize(QSizeF(size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        drawOn(pdf);
    } else {
        throw InputError("{}: a view is saved as .png, .svg, .pdf or .csv", file.string());
    }
    writeFileAtomically(file, {bytes.data()});
}

} // namespace shiftlab
