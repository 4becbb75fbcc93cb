#include "widgets/views/figure/Canvas.h"

#include "widgets/style/PlainText.h"
#include "widgets/views/figure/ScenePainter.h"
#include "widgets/views/figure/SceneRenderer.h"

#include <ranges>

namespace shiftlab {
namespace {

/// What software rendering draws in half a frame at 30 a second.
constexpr std::size_t movingMarkers = 35000;

template <typename Part>
const Part *topmostAt(const std::vector<Part> &parts, const QPointF &pixel)
{
    for (const Part &part : parts | std::views::reverse) {
        if (part.area.contains(pixel))
            return &part;
    }
    return nullptr;
}

} // namespace

const Viewport *FigureMap::viewportAt(const QPointF &pixel) const
{
    return topmostAt(viewports, pixel);
}

const Hotspot *FigureMap::hotspotAt(const QPointF &pixel) const
{
    return topmostAt(hotspots, pixel);
}

Canvas::Canvas(QPainter &painter, Look look, SceneRenderer *renderer)
    : m_painter(painter), m_look(std::move(look)), m_renderer(renderer)
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
}

QFont Canvas::fontFor(const Lettering &lettering) const
{
    QFont font = style().font;
    font.setBold(lettering.bold);
    font.setPixelSize(std::max(lettering.size, m_look.smallestLettering));
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

void Canvas::useFont(const QFont &font, const QColor &colour, const QString &text)
{
    m_painter.setFont(font);
    m_painter.setPen(colour);
    m_map.texts << text;
    m_map.smallestLettering = std::min(m_map.smallestLettering, font.pixelSize());
}

double Canvas::widthOf(const QString &text, const Lettering &lettering) const
{
    return std::ceil(QFontMetricsF(fontFor(lettering)).horizontalAdvance(text)) + 1;
}

double Canvas::widest(const QStringList &texts, const Lettering &lettering) const
{
    double width = 0;
    for (const QString &text : texts)
        width = std::max(width, widthOf(text, lettering));
    return width;
}

void Canvas::text(const QRectF &area, const QString &text, const Lettering &lettering)
{
    const QFont font = fontFor(lettering);
    const QString shown = QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, area.width());
    useFont(font, lettering.colour.isValid() ? lettering.colour : style().text, text);
    const int flags = int(lettering.alignment | Qt::AlignVCenter);
    m_painter.drawText(area, flags | Qt::TextSingleLine | Qt::TextDontClip, shown);
    if (shown != text) {
        m_map.shortened << text;
        m_map.hotspots.push_back({m_painter.transform().mapRect(area), {text}});
    }
}

void Canvas::uprightText(const QRectF &area, const QString &text, const Lettering &lettering)
{
    m_painter.save();
    m_painter.translate(area.bottomLeft());
    m_painter.rotate(-90);
    this->text({0, 0, area.height(), area.width()}, text, lettering);
    m_painter.restore();
}

void Canvas::message(const QRectF &area, const QString &text)
{
    const double margin = std::max(8.0, (area.width() - 460) / 2);
    useFont(fontFor({.size = 14}), style().quiet(), text);
    m_painter.drawText(area.adjusted(margin, 0, -margin, 0),
                       int(Qt::AlignCenter) | Qt::TextWordWrap, capitalised(text));
}

double Canvas::titleHeight(double width, const QString &figure)
{
    return width < 300 && !figure.isEmpty() ? 35 : 22;
}

void Canvas::takeTitle(QRectF &area, const QString &text, const QString &figure)
{
    const Lettering heading{.bold = true, .size = 13};
    const Lettering plain{.colour = style().quiet()};
    QRectF line = takeTop(area, titleHeight(area.width(), figure));
    if (line.height() > titleHeight(area.width(), {})) {
        this->text(takeTop(line, lineHeight), text, {Qt::AlignHCenter, {}, true});
        this->text(line.adjusted(0, -2, 0, -2), figure,
                   {Qt::AlignHCenter, plain.colour, false, 11});
        return;
    }
    const double figureWidth = figure.isEmpty() ? 0 : widthOf(figure, plain) + 9;
    const double width = std::min(widthOf(text, heading), line.width() - figureWidth);
    takeLeft(line, (line.width() - width - figureWidth) / 2);
    this->text(takeLeft(line, width), text, heading);
    this->text(line.adjusted(8, 0, 2, 0), figure, plain);
}

void Canvas::takeCaption(QRectF &area, const QString &text)
{
    if (!m_look.hasCaptions)
        return;
    const QFont font = fontFor({.size = 11});
    const int flags = int(Qt::AlignHCenter | Qt::AlignBottom) | Qt::TextWordWrap;
    const double height = QFontMetricsF(font).boundingRect(area, flags, text).height();
    useFont(font, style().quiet(), text);
    m_painter.drawText(takeBottom(area, height + 6), flags, text);
}

Camera Canvas::camera(const std::string &name, const Camera &initial) const
{
    const auto found = m_look.cameras.find(name);
    return found == m_look.cameras.end() ? initial : found->second;
}

void Canvas::draw(Viewport viewport, std::size_t siblings)
{
    if (viewport.area.width() < 2 || viewport.area.height() < 2)
        return;
    const std::size_t budget = m_renderer ? movingMarkers : movingMarkers / 8;
    const std::size_t stride =
        m_look.moving ? 1 + viewport.scene->markerCount() * siblings / budget : 1;
    if (m_renderer) {
        const double ratio = m_painter.device()->devicePixelRatio();
        m_painter.drawImage(viewport.area,
                            m_renderer->render(viewport, style().background, ratio, stride));
    } else {
        paintScene(m_painter, viewport, stride);
    }
    m_map.viewports.push_back(std::move(viewport));
}

Figure messageFigure(QString text)
{
    return [text = std::move(text)](Canvas &canvas, QRectF area) { canvas.message(area, text); };
}

FigureMap drawFigure(QPainter &painter, const QSizeF &size, const Figure &figure, const Look &look,
                     SceneRenderer *renderer)
{
    const QRectF whole({}, size);
    painter.fillRect(whole.adjusted(0, 0, 1, 1), look.style.background);
    Canvas canvas(painter, look, renderer);
    if (figure)
        figure(canvas,
               look.isOnPaper ? whole.adjusted(2, 1, -2, -2) : whole.adjusted(12, 8, -12, -8));
    return std::move(canvas.map());
}

std::vector<QRectF> gridOf(const QRectF &area, std::size_t count, double aspect, double gap)
{
    const auto cellFor = [&](std::size_t columns) {
        const std::size_t rows = (count + columns - 1) / columns;
        return QSizeF(std::floor((area.width() + gap) / double(columns) - gap),
                      std::floor((area.height() + gap) / double(rows) - gap));
    };
    if (count == 0)
        return {};
    const std::size_t columns =
        std::ranges::max(std::views::iota(1UZ, count + 1), {}, [&](std::size_t candidate) {
            return std::min(cellFor(candidate).width() / aspect, cellFor(candidate).height());
        });
    const QSizeF size = cellFor(columns);
    std::vector<QRectF> cells;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i / columns;
        const QPointF offset(double(i % columns) * (size.width() + gap),
                             double(row) * (size.height() + gap));
        cells.emplace_back((area.topLeft() + offset).toPoint(), size);
    }
    return cells;
}

std::pair<QRectF, QRectF> splitInTwo(QRectF area, double share)
{
    constexpr double between = 14;
    if (area.width() < 500) {
        const QRectF first = takeTop(area, share * (area.height() - between));
        return {first, area.adjusted(0, between, 0, 0)};
    }
    const QRectF first = takeLeft(area, share * (area.width() - between));
    return {first, area.adjusted(between, 0, 0, 0)};
}

QRectF takeLeft(QRectF &area, double width)
{
    const QRectF part(area.left(), area.top(), std::ceil(width), area.height());
    area.setLeft(part.right());
    return part;
}

QRectF takeTop(QRectF &area, double height)
{
    const QRectF part(area.left(), area.top(), area.width(), std::ceil(height));
    area.setTop(part.bottom());
    return part;
}

QRectF takeBottom(QRectF &area, double height)
{
    area.setHeight(area.height() - std::ceil(height));
    return {area.left(), area.bottom(), area.width(), std::ceil(height)};
}

} // namespace shiftlab
