#pragma once

#include <Eigen/Core>
#include <QColor>
#include <QPolygonF>

#include <memory>
#include <optional>
#include <vector>

// What a figure plots, as plain data. Scenes lie within about 1 of the origin, with y up and z
// toward the viewer; sizes and widths are in pixels.
namespace shiftlab {

using Point = Eigen::Vector3f;
using Polyline = std::vector<Point>;

enum class Shape { Circle, Triangle, Diamond };

/// How far each shape's corners reach, in radii of the circle that looks as large.
inline constexpr float cornerReach = 1.4F;

/// A marker's rim is its colour times this.
inline constexpr float rimShade = 0.55F;

struct Markers
{
    Shape shape = Shape::Circle;
    float size = 6;
    bool rimmed = false;
    bool behind = false; ///< They never cover other markers, however the scene is turned.
    std::vector<Point> positions;
    std::vector<QRgb> colours;
    std::vector<int> ids; ///< What picking returns; empty if these cannot be picked.

    void add(const Point &position, const QColor &colour);
};

struct Lines
{
    QColor colour;
    float width = 1;
    std::vector<Polyline> paths;
};

/// A filled rectangle, behind all else.
struct Patch
{
    QRectF area;
    QColor colour;
};

/// The unit sphere times `axes`, whose columns are the semi-axes.
struct Ellipsoid
{
    Point centre;
    Eigen::Matrix3f axes;
    QColor colour;

    /// The halves of its three principal ellipses that face along `toViewer`.
    Lines visibleRings(const Point &toViewer) const;
};

/// Drawn in this order. Patches and ellipsoids are for scenes whose camera does not turn.
struct Scene
{
    std::vector<Patch> patches;
    std::vector<Ellipsoid> ellipsoids;
    std::vector<Lines> lines;
    std::vector<Markers> markers;

    std::size_t markerCount() const;
};

using SharedScene = std::shared_ptr<const Scene>;

/// A parallel projection. At zoom 1, the unit circle just fits the viewport.
struct Camera
{
    double yaw = 0; ///< Radians, about y.
    double pitch = 0;
    double zoom = 1;
    QPointF pan; ///< In the scene's units.

    bool operator==(const Camera &) const = default;

    /// Its rows point right, up and at the viewer.
    Eigen::Matrix3f rotation() const;
};

/// Takes a scene's points to the pixels of an area.
class Projector
{
public:
    /// With `stretches`, the unit square fills the area at zoom 1, whatever its shape.
    Projector(const Camera &camera, const QRectF &area, bool stretches = false);

    QPointF operator()(const Point &point) const
    {
        const Point turned = m_rotation * point;
        return {m_origin.x() + m_scale.width() * turned.x(),
                m_origin.y() - m_scale.height() * turned.y()};
    }

    float depth(const Point &point) const { return m_rotation.row(2).dot(point); }
    double pixelsPerUnit() const { return m_scale.height(); }
    /// An offset in pixels, in the scene's units and with y up.
    QPointF inUnits(const QPointF &pixels) const
    {
        return {pixels.x() / m_scale.width(), -pixels.y() / m_scale.height()};
    }

    /// The point at depth 0 under a pixel.
    Point at(const QPointF &pixel) const;

private:
    Eigen::Matrix3f m_rotation;
    QSizeF m_scale;
    QPointF m_origin;
};

/// A scene as it stands in a figure.
struct Viewport
{
    SharedScene scene;
    QRectF area;
    Camera camera;
    std::string cameraName; ///< Viewports of one name move together; with none, it is fixed.
    bool turns = false;     ///< Dragging turns it, not pans.
    int id = 0;
    bool stretches = false; ///< See Projector.

    Projector projector() const { return {camera, area, stretches}; }

    /// The id of the closest marker within reach of the pixel.
    std::optional<int> pick(const QPointF &pixel) const;

    /// Ascending ids.
    std::vector<int> pickWithin(const QPolygonF &outline) const;
    std::optional<QPointF> pixelOf(int markerId) const;
};

} // namespace shiftlab
