#pragma once

#include "widgets/views/figure/Scene.h"

#include <QImage>

class QOffscreenSurface;

namespace shiftlab {

/// Draws scenes with VTK, in an OpenGL context of its own. One thread creates, uses and destroys
/// it.
class SceneRenderer
{
public:
    /// Null without OpenGL 3.2. The surface comes from createSurface() and must outlive it.
    static std::unique_ptr<SceneRenderer> create(QOffscreenSurface &surface);

    /// For the GUI thread.
    static std::unique_ptr<QOffscreenSurface> createSurface();

    virtual ~SceneRenderer() = default;

    /// The viewport at `ratio` device pixels a pixel, with every `stride`th marker.
    virtual QImage render(const Viewport &viewport, const QColor &background, double ratio,
                          std::size_t stride) = 0;
};

} // namespace shiftlab
