#pragma once

#include "core/deep/Device.h"

#include <QToolButton>

namespace shiftlab {

/// Shows where networks compute, and lets the user choose. It applies the choice of last time.
class DeviceButton : public QToolButton
{
    Q_OBJECT

public:
    explicit DeviceButton(QWidget *parent = nullptr);

    /// Throws an InputError that says why, if the GPU cannot be had. Only the menu's choices are
    /// remembered.
    void choose(const DeviceChoice &choice);

Q_SIGNALS:
    void problem(const QString &text);

private:
    template <typename Enum>
    void addChoices(Enum DeviceChoice::*member, const char *key, const QStringList &titles);
};

} // namespace shiftlab
