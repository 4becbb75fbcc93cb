#pragma once

#include "widgets/views/View.h"

namespace shiftlab {

class Document;
class RunQueue;

/// In the order of their tabs. The caller gives them a parent.
std::vector<View *> createViews(Document &document, RunQueue &queue);

} // namespace shiftlab
