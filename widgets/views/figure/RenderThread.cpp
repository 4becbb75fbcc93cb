#include "widgets/views/figure/RenderThread.h"

#include "core/base/Threads.h"
#include "widgets/views/figure/SceneRenderer.h"

#include <QOffscreenSurface>

namespace shiftlab {

RenderThread::RenderThread() : m_surface(SceneRenderer::createSurface())
{
    m_worker.moveToThread(&m_thread);
    m_thread.start();
    QMetaObject::invokeMethod(&m_worker,
                              [this] { m_renderer = SceneRenderer::create(*m_surface); });
}

RenderThread::~RenderThread()
{
    QMetaObject::invokeMethod(&m_worker, [this] {
        m_renderer.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void RenderThread::draw(Figure figure, Look look, QSize size, double ratio,
                        std::function<void(Frame)> done)
{
    QMetaObject::invokeMethod(&m_worker, [this, figure = std::move(figure), look = std::move(look),
                                          size, ratio, done = std::move(done)] {
        const ThreadBudget budget(1);
        Frame frame{.image = QImage(size * ratio, QImage::Format_RGB32),
                    .usedOpenGl = m_renderer != nullptr};
        frame.image.setDevicePixelRatio(ratio);
        QPainter painter(&frame.image);
        frame.map = drawFigure(painter, size, figure, look, m_renderer.get());
        painter.end();
        QMetaObject::invokeMethod(
            &m_receiver, [done, frame = std::move(frame)]() mutable { done(std::move(frame)); });
    });
}

} // namespace shiftlab
