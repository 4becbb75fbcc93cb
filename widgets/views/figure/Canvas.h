#pragma once

#include "widgets/views/figure/FigureStyle.h"
#include "widgets/views/figure/Scene.h"

#include <QPainter>

#include <functional>
#include <map>

namespace shiftlab {

class SceneRenderer;

/// A part of a figure that answers the pointer.
struct Hotspot
{
    QRectF area;
    QStringList tip;  ///< Plain lines, of which the first is the heading.
    std::string kind; ///< Empty if clicking it does nothing.
    std::array<int, 3> ids{};
};

/// Where things ended up in a drawn figure.
struct FigureMap
{
    std::vector<Viewport> viewports;
    std::vector<Hotspot> hotspots;
    QStringList texts;
    QStringList shortened; ///< Those of the texts that did not fit.
    int smallestLettering = std::numeric_limits<int>::max(); ///< In pixels.

    const Viewport *viewportAt(const QPointF &pixel) const;
    const Hotspot *hotspotAt(const QPointF &pixel) const;
};

using Cameras = std::map<std::string, Camera>;

/// All that a drawing of a figure depends on, besides the figure.
struct Look
{
    FigureStyle style;
    Cameras cameras;        ///< Those that the user has moved.
    bool moving = false;    ///< The next frame is near, so a large scene shows a subset.
    bool isOnPaper = false; ///< What only serves the pointer is left out.
    bool hasCaptions = true;
    int smallestLettering = 7; ///< In pixels; smaller lettering grows to it.
};

struct Lettering
{
    Qt::Alignment alignment = Qt::AlignLeft;
    QColor colour; ///< The text colour, if invalid.
    bool bold = false;
    int size = 12;
};

/// What figures draw on. Scenes go through VTK where there is a renderer, and are vector shapes
/// otherwise; lettering is always Qt's, and never markup.
class Canvas
{
public:
    static constexpr double lineHeight = 17;

    Canvas(QPainter &painter, Look look, SceneRenderer *renderer = nullptr);

    QPainter &painter() { return m_painter; }
    const FigureStyle &style() const { return m_look.style; }
    const Look &look() const { return m_look; }
    FigureMap &map() { return m_map; }

    double widthOf(const QString &text, const Lettering &lettering = {}) const;
    double widest(const QStringList &texts, const Lettering &lettering = {}) const;

    /// One line, centred vertically. What does not fit is elided, and a tip gives it whole.
    void text(const QRectF &area, const QString &text, const Lettering &lettering = {});

    /// The same, reading upward.
    void uprightText(const QRectF &area, const QString &text, const Lettering &lettering = {});

    /// Wrapped and centred: why there is nothing else here.
    void message(const QRectF &area, const QString &text);

    /// What takeTitle() takes. In a narrow area, the figure has a line of its own.
    static double titleHeight(double width, const QString &figure);

    // These draw at one edge of the area and take that part from it.
    void takeTitle(QRectF &area, const QString &text, const QString &figure = {});
    void takeCaption(QRectF &area, const QString &text);

    /// The user's camera of that name, or else the given one.
    Camera camera(const std::string &name, const Camera &initial) const;

    /// `siblings` scenes like it share the figure, and with it the time for a moving frame.
    void draw(Viewport viewport, std::size_t siblings = 1);

private:
    QFont fontFor(const Lettering &lettering) const;
    void useFont(const QFont &font, const QColor &colour, const QString &text);

    QPainter &m_painter;
    Look m_look;
    SceneRenderer *m_renderer;
    FigureMap m_map;
};

/// A drawing that owns its data, so that any thread can draw it at any size.
using Figure = std::function<void(Canvas &, QRectF)>;

Figure messageFigure(QString text);

/// Draws the background and the figure, with a margin.
FigureMap drawFigure(QPainter &painter, const QSizeF &size, const Figure &figure, const Look &look,
                     SceneRenderer *renderer = nullptr);

/// `count` cells in reading order, in the arrangement that gives each the largest part with
/// this ratio of width to height.
std::vector<QRectF> gridOf(const QRectF &area, std::size_t count, double aspect = 1,
                           double gap = 14);

/// Side by side or, in a narrow area, one above the other. The first gets `share` of the room.
std::pair<QRectF, QRectF> splitInTwo(QRectF area, double share);

QRectF takeLeft(QRectF &area, double width);
QRectF takeTop(QRectF &area, double height);
QRectF takeBottom(QRectF &area, double height);

} // namespace shiftlab
