#include "widgets/views/figure/SceneRenderer.h"

#include "widgets/views/figure/SceneActors.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <vtkCamera.h>
#include <vtkCullerCollection.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkLight.h>
#include <vtkOpenGLState.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <mutex>

namespace shiftlab {
namespace {

/// VTK keeps OpenGL's entry points in globals, so renderers take turns.
std::mutex vtkMutex;

/// GL_LEQUAL: at one depth, what is drawn later lies on top.
constexpr unsigned lessOrEqual = 0x0203;

class VtkRenderer final : public SceneRenderer
{
public:
    explicit VtkRenderer(std::unique_ptr<QOpenGLContext> context) : m_context(std::move(context))
    {
        const auto load = [](void *context, const char *name) {
            return static_cast<QOpenGLContext *>(context)->getProcAddress(name);
        };
        m_window->SetOpenGLSymbolLoader(load, m_context.get());
        m_window->SetOwnContext(0);
        m_window->SetIsCurrent(true);
        m_window->SetReadyForRendering(true);
        m_window->SetMultiSamples(0);
        m_window->SwapBuffersOff();
        m_window->SetForceMaximumHardwareLineWidth(1);
        m_window->OpenGLInit();
        m_window->GetState()->vtkglDepthFunc(lessOrEqual);
        m_window->AddRenderer(m_renderer);

        const vtkNew<vtkLight> light;
        light->SetLightTypeToCameraLight();
        light->SetPosition(-0.3, 0.35, 1);
        m_renderer->AddLight(light);
        m_renderer->SetBackgroundAlpha(1);
        // The default culler sorts actors, and these must keep their order.
        m_renderer->GetCullers()->RemoveAllItems();
    }

    ~VtkRenderer() override
    {
        const std::scoped_lock lock(vtkMutex);
        m_window->Finalize();
    }

    QImage render(const Viewport &viewport, const QColor &background, double ratio,
                  std::size_t stride) override
    {
        // Markers smooth their own edges. The rest is drawn at twice the size and reduced.
        const Scene &scene = *viewport.scene;
        const bool hasEdges = !scene.lines.empty() || !scene.ellipsoids.empty();
        const int oversampling = hasEdges && ratio < 2 && stride == 1 ? 2 : 1;
        const QSize size = (viewport.area.size() * ratio).toSize();

        const std::scoped_lock lock(vtkMutex);
        show(viewport.scene, float(ratio * oversampling), stride);
        aim(viewport);
        m_renderer->SetBackground(background.redF(), background.greenF(), background.blueF());
        return draw(size * oversampling)
            .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }

private:
    struct Kept
    {
        std::weak_ptr<const Scene> scene;
        float ratio = 1;
        std::size_t stride = 1;
        Actors actors;
    };

    /// A scene's actors last as long as it does, so turning it uploads nothing.
    void show(const SharedScene &scene, float ratio, std::size_t stride)
    {
        for (const Kept &kept : m_kept) {
            for (const auto &actor : kept.actors) {
                actor->VisibilityOff();
                if (kept.scene.expired())
                    m_renderer->RemoveActor(actor);
            }
        }
        std::erase_if(m_kept, [&](const Kept &kept) {
            return kept.actors.empty() || !m_renderer->HasViewProp(kept.actors.back());
        });
        auto found = std::ranges::find_if(m_kept, [&](const Kept &kept) {
            return kept.scene.lock() == scene && kept.ratio == ratio && kept.stride == stride;
        });
        if (found == m_kept.end())
            found = m_kept.insert(found, {scene, ratio, stride, actorsOf(*scene, ratio, stride)});
        for (const auto &actor : found->actors) {
            m_renderer->AddActor(actor);
            actor->VisibilityOn();
        }
    }

    void aim(const Viewport &viewport)
    {
        constexpr double distance = 20;
        const Projector projector = viewport.projector();
        const Eigen::Matrix3d directions = viewport.camera.rotation().cast<double>().transpose();
        const Eigen::Vector3d focus = projector.at(viewport.area.center()).cast<double>();
        const Eigen::Vector3d eye = focus + distance * directions.col(2);
        vtkCamera &camera = *m_renderer->GetActiveCamera();
        camera.ParallelProjectionOn();
        camera.SetFocalPoint(focus.data());
        camera.SetPosition(eye.data());
        camera.SetViewUp(directions.col(1).data());
        const QPointF reach = projector.inUnits(viewport.area.topRight() - viewport.area.center());
        camera.SetParallelScale(reach.y());
        camera.SetUseExplicitAspectRatio(true);
        camera.SetExplicitAspectRatio(reach.x() / reach.y());
        camera.SetClippingRange(distance / 2, 2 * distance);
    }

    QImage draw(const QSize &size)
    {
        m_window->SetSize(size.width(), size.height());
        m_window->Render();
        QImage image(size, QImage::Format_RGBX8888);
        const vtkNew<vtkUnsignedCharArray> pixels;
        pixels->SetNumberOfComponents(4);
        pixels->SetArray(image.bits(), image.sizeInBytes(), 1);
        m_window->GetRGBACharPixelData(0, 0, size.width() - 1, size.height() - 1, 0, pixels);
        return std::move(image).flipped().convertToFormat(QImage::Format_RGB32);
    }

    std::unique_ptr<QOpenGLContext> m_context;
    vtkNew<vtkGenericOpenGLRenderWindow> m_window;
    vtkNew<vtkRenderer> m_renderer;
    std::vector<Kept> m_kept;
};

} // namespace

std::unique_ptr<QOffscreenSurface> SceneRenderer::createSurface()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setVersion(3, 2);
    auto surface = std::make_unique<QOffscreenSurface>();
    surface->setFormat(format);
    surface->create();
    return surface;
}

std::unique_ptr<SceneRenderer> SceneRenderer::create(QOffscreenSurface &surface)
{
    auto context = std::make_unique<QOpenGLContext>();
    context->setFormat(surface.requestedFormat());
    if (!context->create() || context->format().version() < std::pair(3, 2) || context->isOpenGLES()
        || !context->makeCurrent(&surface)) {
        return nullptr;
    }
    const std::scoped_lock lock(vtkMutex);
    return std::make_unique<VtkRenderer>(std::move(context));
}

} // namespace shiftlab
