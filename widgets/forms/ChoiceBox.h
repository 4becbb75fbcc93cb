#pragma once

#include "core/base/Choice.h"
#include "widgets/style/PlainText.h"

#include <QComboBox>

namespace shiftlab {

/// A list of an enum's values in order, each explained by its tooltip.
template <Choice Enum>
QComboBox *choiceBox(const char *objectName)
{
    auto *box = new QComboBox;
    box->setObjectName(objectName);
    for (const Enum value : allValues<Enum>()) {
        box->addItem(qs(nameOf(value)));
        box->setItemData(int(value), qs(describe(value)), Qt::ToolTipRole);
    }
    return box;
}

} // namespace shiftlab
