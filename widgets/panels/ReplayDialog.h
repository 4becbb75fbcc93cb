#pragma once

#include "core/session/Replay.h"

#include <QDialog>

namespace shiftlab {

/// Says for each replayed run whether it predicted the same again.
class ReplayDialog : public QDialog
{
    Q_OBJECT

public:
    ReplayDialog(const std::vector<Replay> &replays, QWidget *parent);
};

} // namespace shiftlab
