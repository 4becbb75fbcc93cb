#pragma once

#include "core/base/Files.h"

#include <QWidget>

namespace shiftlab {

/// A tab that draws something of the open document.
class View : public QWidget
{
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// For `--export-view` and the session's view state: "embedding".
    virtual std::string id() const = 0;
    virtual QString title() const = 0;

    /// Whether it is still computing what it should show.
    virtual bool isBusy() const = 0;

    /// Writes the figure (.png, .svg, .pdf) or its data (.csv), as the extension says. An invalid
    /// size means the one on screen. Throws an InputError that says why it cannot.
    virtual void exportTo(const Path &file, QSize size) = 0;
};

} // namespace shiftlab
