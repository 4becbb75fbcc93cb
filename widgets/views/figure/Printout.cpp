#include "widgets/views/figure/Printout.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"
#include "core/base/Text.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace shiftlab {

namespace {

constexpr int mostPixelsASide = 32000; // What Qt can paint on.
constexpr int screenPixelsPerInch = 96;
constexpr double pointsPerInch = 72;
constexpr double centimetresPerInch = 2.54;

void requireWithin(double value, double least, double most, std::string_view what,
                   std::string_view unit)
{
    if (!(value >= least && value <= most))
        throw InputError("a figure's {} must be from {} to {} {}", what, least, most, unit);
}

} // namespace

double FigureShape::heightFor(double width) const
{
    constexpr double titleRoom = 30;
    constexpr double marginRoom = 30;
    const auto count = double(std::max(panels, 1UZ));
    const double rows = std::ceil(count / std::clamp(std::floor(width / narrowest), 1.0, count));
    const double columns = std::ceil(count / rows);
    return rows * (width / columns / aspect + titleRoom) + marginRoom
           + 18 * std::ceil(1.15 * legendLength / width);
}

Printout::Printout(Figure figure, Look look, const FigureShape &shape, const PageFormat &format)
    : m_figure(std::move(figure)), m_look(std::move(look)), m_dotsPerInch(format.dotsPerInch)
{
    requireWithin(format.width, PageFormat::shortestSide, PageFormat::longestSide, "width", "cm");
    requireWithin(format.height.value_or(format.width), PageFormat::shortestSide,
                  PageFormat::longestSide, "height", "cm");
    requireWithin(format.fontSize, PageFormat::smallestFontSize, PageFormat::largestFontSize,
                  "font size", "pt");
    const double pixelsPerPoint = Lettering().size / format.fontSize;
    const double pixelsPerCentimetre = pixelsPerPoint * pointsPerInch / centimetresPerInch;
    const double width = format.width * pixelsPerCentimetre;
    const double captionRoom = format.hasCaption ? 16 * std::ceil(700 / width) : 0;
    const double natural = std::min(shape.heightFor(width) + captionRoom,
                                    PageFormat::longestSide * pixelsPerCentimetre);
    m_layout = {width, format.height ? *format.height * pixelsPerCentimetre : natural};
    m_inches = m_layout / pixelsPerPoint / pointsPerInch;
    m_look.isOnPaper = true;
    m_look.hasCaptions = format.hasCaption;
    m_look.smallestLettering = int(std::ceil(PageFormat::smallestFontSize * pixelsPerPoint - 1e-9));
    // The lettering that journals ask for, where the computer has it.
    m_look.style.font.setFamilies(
        QStringList{"Helvetica", "Arial", "Liberation Sans", "Nimbus Sans"}
        + m_look.style.font.families());
}

Printout::Printout(Figure figure, Look look, QSize pixels, QSize screenSize)
    : m_figure(std::move(figure)),
      m_look(std::move(look)),
      m_inches(QSizeF(pixels) / screenPixelsPerInch),
      m_dotsPerInch(screenPixelsPerInch)
{
    for (const int side : {pixels.width(), pixels.height()})
        requireWithin(side, 1, mostPixelsASide, "sides", "pixels");
    m_layout = QSizeF(pixels)
               / std::min(double(pixels.width()) / screenSize.width(),
                          double(pixels.height()) / screenSize.height());
}

QSizeF Printout::centimetres() const
{
    return m_inches * centimetresPerInch;
}

double Printout::pointsOf(int pixels) const
{
    return pixels * pointsPerInch * m_inches.width() / m_layout.width();
}

std::pair<QImage, FigureMap> Printout::preview(QSize bounds) const
{
    QImage image(m_layout.scaled(bounds, Qt::KeepAspectRatio).toSize().expandedTo({1, 1}),
                 QImage::Format_RGB32);
    FigureMap map = drawOn(image, image.width());
    return {image, std::move(map)};
}

FigureMap Printout::drawOn(QPaintDevice &device, double width) const
{
    QPainter painter(&device);
    painter.scale(width / m_layout.width(), width / m_layout.width());
    return drawFigure(painter, m_layout, m_figure, m_look);
}

void Printout::save(const Path &file) const
{
    requireWritableFile(file);
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const QSizeF drawing = m_inches * screenPixelsPerInch;
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".png") {
        const QSize size = (m_inches * m_dotsPerInch).toSize();
        requireWithin(std::max(size.width(), size.height()), 1, mostPixelsASide, "sides", "pixels");
        requireMemory(2 * 4 * double(size.width()) * size.height(), "a picture of this size");
        QImage image(size, QImage::Format_RGB32);
        drawOn(image, size.width());
        image.setDotsPerMeterX(qRound(100 * m_dotsPerInch / centimetresPerInch));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        if (!image.save(&bytes, "PNG"))
            throw InputError("{}: the picture is too large to encode", file.string());
    } else if (extension == ".svg") {
        QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);
        svg.setOutputDevice(&bytes);
        svg.setResolution(screenPixelsPerInch);
        svg.setSize(drawing.toSize());
        svg.setViewBox(QRectF({}, drawing));
        svg.setTitle(QString::fromStdString(file.stem().string()));
        svg.setDescription("Drawn by Shiftlab");
        drawOn(svg, drawing.width());
    } else if (extension == ".pdf") {
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Shiftlab");
        pdf.setResolution(screenPixelsPerInch);
        pdf.setPageSize(QPageSize(m_inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        drawOn(pdf, drawing.width());
    } else {
        throw InputError("{}: a view is saved as .png, .svg, .pdf or .csv", file.string());
    }
    writeFileAtomically(file, {bytes.data()});
}

} // namespace shiftlab
