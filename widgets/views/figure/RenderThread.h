#pragma once

#include "widgets/views/figure/Canvas.h"

#include <QThread>

class QOffscreenSurface;

namespace shiftlab {

struct Frame
{
    QImage image;
    FigureMap map;
    bool usedOpenGl = true;
};

/// Draws figures away from the GUI thread, which therefore never waits for a large scene. It is
/// the only thread that touches its VTK objects.
class RenderThread
{
public:
    RenderThread();
    ~RenderThread();
    RenderThread(const RenderThread &) = delete;
    RenderThread &operator=(const RenderThread &) = delete;

    /// `done` runs on the GUI thread, unless this is destroyed first.
    void draw(Figure figure, Look look, QSize size, double ratio, std::function<void(Frame)> done);

private:
    QObject m_receiver;
    QThread m_thread;
    QObject m_worker;
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<SceneRenderer> m_renderer;
};

} // namespace shiftlab
