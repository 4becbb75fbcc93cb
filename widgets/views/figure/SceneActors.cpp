#include "widgets/views/figure/SceneActors.h"

#include <fmt/format.h>
#include <vtkCellArray.h>
#include <vtkMatrix4x4.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkShaderProperty.h>
#include <vtkSphereSource.h>
#include <vtkUnsignedCharArray.h>

namespace shiftlab {
namespace {

/// Coloured points, which cells then join.
class Mesh
{
public:
    Mesh() { m_colours->SetNumberOfComponents(4); }

    void startCell(std::size_t size) { m_cells->InsertNextCell(int(size)); }

    void add(const Point &point, QRgb colour)
    {
        const std::array channels{uchar(qRed(colour)), uchar(qGreen(colour)), uchar(qBlue(colour)),
                                  uchar(qAlpha(colour))};
        m_colours->InsertNextTypedTuple(channels.data());
        m_cells->InsertCellPoint(m_points->InsertNextPoint(point.data()));
    }

    /// Unlit, and blended in drawing order, which is much quicker than VTK's translucent pass.
    vtkSmartPointer<vtkActor> actor(void (vtkPolyData::*setCells)(vtkCellArray *)) const
    {
        const vtkNew<vtkPolyData> data;
        data->SetPoints(m_points);
        (data.Get()->*setCells)(m_cells);
        data->GetPointData()->SetScalars(m_colours);
        const vtkNew<vtkPolyDataMapper> mapper;
        mapper->SetInputData(data);
        auto actor = vtkSmartPointer<vtkActor>::New();
        actor->SetMapper(mapper);
        actor->ForceOpaqueOn();
        actor->GetProperty()->LightingOff();
        return actor;
    }

private:
    vtkNew<vtkPoints> m_points;
    vtkNew<vtkCellArray> m_cells;
    vtkNew<vtkUnsignedCharArray> m_colours;
};

/// Cuts a smooth-edged shape out of each square point. Its corners are 1 from the centre, and
/// `edge` is the signed distance from its outline.
std::string markerShader(const Markers &markers, float ratio)
{
    constexpr std::array edges{"length(p) - 1.0 / reach",
                               "max(0.866 * abs(p.x) - 0.5 * p.y, p.y) - 0.5",
                               "0.707 * (abs(p.x) + abs(p.y) - 1.0)"};
    return fmt::format(R"(//VTK::Light::Impl
        const float reach = {:.3f};
        vec2 p = 2.0 * gl_PointCoord - 1.0;
        float pixels = ({}) / fwidth(p.x);
        if (pixels > 0.5) discard;
        gl_FragData[0].rgb *= mix(1.0, {:.3f}, clamp(pixels + {:.3f}, 0.0, 1.0));
        gl_FragData[0].a *= min(0.5 - pixels, 1.0);
        )",
                       cornerReach, edges.at(std::size_t(markers.shape)),
                       markers.rimmed ? rimShade : 1, 0.5 + 0.7 * ratio);
}

/// At one depth, actors lie in the order of drawing, as they do in an export. Patches are at 0.5,
/// and the scene itself is nearer than 0.42.
void flatten(vtkActor &actor, double depth)
{
    actor.GetShaderProperty()->AddFragmentShaderReplacement(
        "//VTK::Depth::Impl", true, fmt::format("gl_FragDepth = {};", depth), false);
}

vtkSmartPointer<vtkActor> actorOf(const Markers &markers, float ratio, std::size_t stride)
{
    Mesh mesh;
    mesh.startCell((markers.positions.size() + stride - 1) / stride);
    for (std::size_t i = 0; i < markers.positions.size(); i += stride)
        mesh.add(markers.positions[i], markers.colours[i]);
    auto actor = mesh.actor(&vtkPolyData::SetVerts);
    actor->GetProperty()->SetPointSize(cornerReach * markers.size * ratio);
    vtkShaderProperty &shader = *actor->GetShaderProperty();
    shader.AddFragmentShaderReplacement("//VTK::Light::Impl", true, markerShader(markers, ratio),
                                        false);
    if (markers.behind)
        flatten(*actor, 0.44);
    return actor;
}

vtkSmartPointer<vtkActor> actorOf(const Lines &lines, float ratio)
{
    Mesh mesh;
    for (const Polyline &path : lines.paths) {
        mesh.startCell(path.size());
        for (const Point &point : path)
            mesh.add(point, lines.colour.rgba());
    }
    auto actor = mesh.actor(&vtkPolyData::SetLines);
    actor->GetProperty()->SetLineWidth(lines.width * ratio);
    return actor;
}

vtkSmartPointer<vtkActor> actorOf(const std::vector<Patch> &patches)
{
    constexpr float backdrop = -5;
    Mesh mesh;
    for (const auto &[area, colour] : patches) {
        mesh.startCell(4);
        for (const QPointF &corner :
             {area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()}) {
            mesh.add({float(corner.x()), float(corner.y()), backdrop}, colour.rgba());
        }
    }
    return mesh.actor(&vtkPolyData::SetPolys);
}

vtkSmartPointer<vtkActor> actorOf(const Ellipsoid &ellipsoid, vtkPolyDataMapper *sphere)
{
    const vtkNew<vtkMatrix4x4> placement;
    Eigen::Map<Eigen::Matrix<double, 4, 4, Eigen::RowMajor>>(placement->GetData()).topRows<3>()
        << ellipsoid.axes.cast<double>(),
        ellipsoid.centre.cast<double>();
    auto actor = vtkSmartPointer<vtkActor>::New();
    actor->SetMapper(sphere);
    actor->SetUserMatrix(placement);
    vtkProperty &surface = *actor->GetProperty();
    surface.SetColor(ellipsoid.colour.redF(), ellipsoid.colour.greenF(), ellipsoid.colour.blueF());
    surface.SetSpecularColor(1, 1, 1);
    // Mostly ambient, so that one whose long axis points at the viewer keeps its colour.
    surface.SetAmbient(0.8);
    surface.SetDiffuse(0.26);
    surface.SetSpecular(0.2);
    surface.SetSpecularPower(8);
    return actor;
}

void addEllipsoids(const std::vector<Ellipsoid> &ellipsoids, float ratio, Actors &actors)
{
    const vtkNew<vtkSphereSource> source;
    source->SetRadius(1);
    source->SetThetaResolution(32);
    source->SetPhiResolution(18);
    const vtkNew<vtkPolyDataMapper> sphere;
    sphere->SetInputConnection(source->GetOutputPort());
    for (const Ellipsoid &ellipsoid : ellipsoids)
        actors.push_back(actorOf(ellipsoid, sphere));
    for (const Ellipsoid &ellipsoid : ellipsoids)
        actors.push_back(actorOf(ellipsoid.visibleRings(Point::UnitZ()), ratio));
}

} // namespace

Actors actorsOf(const Scene &scene, float ratio, std::size_t stride)
{
    Actors actors{actorOf(scene.patches)};
    addEllipsoids(scene.ellipsoids, ratio, actors);
    for (const Lines &lines : scene.lines)
        flatten(*actors.emplace_back(actorOf(lines, ratio)), 0.46);
    for (const Markers &markers : scene.markers) {
        if (!markers.positions.empty())
            actors.push_back(actorOf(markers, ratio, stride));
    }
    return actors;
}

} // namespace shiftlab
