#pragma once

#include "widgets/views/View.h"

namespace shiftlab {

class Document;
class RunQueue;

/// Call it before the QApplication exists.
void prepareViews();

/// In the order of their tabs. The caller gives them a parent.
std::vector<View *> createViews(Document &document, RunQueue &queue);

} // namespace shiftlab
