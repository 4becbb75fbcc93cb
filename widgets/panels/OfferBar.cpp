#include "widgets/panels/OfferBar.h"

#include "widgets/panels/MessageBar.h"
#include "widgets/style/Theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace shiftlab {

OfferBar::OfferBar(QWidget *parent) : QWidget(parent)
{
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(0);
}

void OfferBar::present(const Offer &offer)
{
    const QString name = "offer-" + offer.topic;
    if (auto *earlier = findChild<MessageBar *>(name)) {
        earlier->setObjectName({});
        earlier->hide();
        earlier->deleteLater();
    }
    if (offer.text.isEmpty())
        return;
    auto *row = new MessageBar(sourceColour);
    row->setObjectName(name);
    for (const auto &[text, action] : offer.buttons) {
        auto *button = new QPushButton(text);
        // Queued, since the action may withdraw the offer while it shows a dialog.
        connect(button, &QPushButton::clicked, this, action, Qt::QueuedConnection);
        row->addButton(button);
    }
    layout()->addWidget(row);
    row->showMessage(offer.text);
}

} // namespace shiftlab
