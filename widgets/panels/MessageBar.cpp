#include "widgets/panels/MessageBar.h"

#include "widgets/style/PlainText.h"
#include "widgets/style/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace shiftlab {

MessageBar::MessageBar(QColor (*colour)()) : m_label(plainLabel()), m_colour(colour)
{
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_label->setWordWrap(true);
    auto *dismiss = new QToolButton;
    dismiss->setIcon(themedIcon("close"));
    dismiss->setToolTip(tr("Dismiss"));
    dismiss->setAutoRaise(true);
    connect(dismiss, &QToolButton::clicked, this, &MessageBar::clear);

    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 6, 6, 6);
    layout->addWidget(m_label, 1);
    layout->addWidget(dismiss);
    hide();
}

void MessageBar::addButton(QWidget *button)
{
    static_cast<QBoxLayout *>(layout())->insertWidget(layout()->count() - 1, button);
}

QString MessageBar::message() const
{
    return m_label->text();
}

void MessageBar::showMessage(const QString &message)
{
    m_label->setText(message);
    setVisible(!message.isEmpty());
}

void MessageBar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    QColor wash = m_colour();
    wash.setAlpha(40);
    painter.fillRect(rect(), wash);
    painter.fillRect(0, 0, 4, height(), m_colour());
}

} // namespace shiftlab
