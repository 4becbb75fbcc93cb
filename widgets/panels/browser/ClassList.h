#pragma once

#include "core/data/Dataset.h"

#include <QListWidget>

#include <optional>

namespace shiftlab {

/// A dataset's class balance as bars. Picking a class filters the samples.
class ClassList : public QListWidget
{
    Q_OBJECT

public:
    explicit ClassList(QWidget *parent = nullptr);

    void display(const Dataset &dataset);

    /// Empty for all classes.
    std::optional<int> chosenLabel() const;
};

} // namespace shiftlab
