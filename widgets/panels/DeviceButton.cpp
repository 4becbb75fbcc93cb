#include "widgets/panels/DeviceButton.h"

#include "widgets/style/PlainText.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

namespace shiftlab {

DeviceButton::DeviceButton(QWidget *parent) : QToolButton(parent)
{
    setObjectName("device");
    setAutoRaise(true);
    setPopupMode(InstantPopup);
    setToolTip(tr("Where networks compute. Other methods always use the CPU."));
    setMenu(new QMenu(this));
    choose(deviceChoice());
    addChoices(&DeviceChoice::device, "device",
               {tr("The GPU, if there is one"), tr("CPU"), tr("GPU")});
    menu()->addSeparator();
    addChoices(&DeviceChoice::precision, "precision",
               {tr("bfloat16, where it is faster"), tr("float32")});
}

void DeviceButton::choose(const DeviceChoice &choice)
{
    chooseDevice(choice);
    setText(tr("Networks: %1").arg(qs(hardware().describe())));
}

template <typename Enum>
void DeviceButton::addChoices(Enum DeviceChoice::*member, const char *key,
                              const QStringList &titles)
{
    auto *group = new QActionGroup(this);
    for (const Enum value : allValues<Enum>()) {
        QAction *action = group->addAction(titles.at(int(value)));
        action->setObjectName(QStringLiteral("%1-%2").arg(key, qs(nameOf(value))));
        action->setCheckable(true);
        connect(menu(), &QMenu::aboutToShow, action,
                [=] { action->setChecked(deviceChoice().*member == value); });
        connect(action, &QAction::triggered, this, [=, this] {
            DeviceChoice choice = deviceChoice();
            choice.*member = value;
            try {
                choose(choice);
                QSettings().setValue(key, qs(nameOf(value)));
            } catch (const InputError &error) {
                Q_EMIT problem(qs(messageOf(error)));
            }
        });
        if (QSettings().value(key) == qs(nameOf(value)))
            action->trigger();
    }
    menu()->addActions(group->actions());
}

} // namespace shiftlab
