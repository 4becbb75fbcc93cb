#pragma once

#include "widgets/views/figure/Scene.h"

#include <vtkActor.h>
#include <vtkSmartPointer.h>

namespace shiftlab {

using Actors = std::vector<vtkSmartPointer<vtkActor>>;

/// In drawing order, for `ratio` device pixels a pixel and with every `stride`th marker.
Actors actorsOf(const Scene &scene, float ratio, std::size_t stride);

} // namespace shiftlab
