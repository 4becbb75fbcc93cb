#include "widgets/panels/WelcomePage.h"

#include "widgets/style/PlainText.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPainter>
#include <QStyleOptionButton>
#include <QToolButton>

namespace shiftlab {

namespace {

/// An action as a card: its icon, its name, and its status tip under that.
class StartCard final : public QAbstractButton
{
public:
    explicit StartCard(const QAction &action) : m_tip(action.statusTip())
    {
        setText(action.text().remove('&'));
        setIcon(action.icon());
        setAccessibleDescription(m_tip);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setFixedSize(25 * fontMetrics().height(), 6 * fontMetrics().height());
    }

private:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        QStyleOptionButton panel;
        panel.initFrom(this);
        style()->drawPrimitive(QStyle::PE_PanelButtonCommand, &panel, &painter, this);
        icon().paint(&painter, {16, 16, 26, 26});
        const QRect words = rect().adjusted(56, 15, -12, 0);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(words.adjusted(0, fontMetrics().height() + 7, 0, 0), Qt::TextWordWrap,
                         m_tip);
        QFont large = font();
        large.setPointSizeF(1.1 * large.pointSizeF());
        large.setWeight(QFont::DemiBold);
        painter.setFont(large);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(words, text());
    }

    QString m_tip;
};

} // namespace

WelcomePage::WelcomePage(const QList<QAction *> &actions, QWidget *parent) : QWidget(parent)
{
    auto *logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/shiftlab.svg").pixmap(48));
    QLabel *title = headingLabel("Shiftlab");
    QFont large = title->font();
    large.setPointSizeF(2.2 * large.pointSizeF());
    title->setFont(large);
    auto *heading = new QHBoxLayout;
    heading->setSpacing(12);
    heading->addWidget(logo);
    heading->addWidget(title, 1);

    auto *content = new QWidget;

    m_column = new QVBoxLayout(content);
    m_column->addLayout(heading);
    m_column->addWidget(
        hintLabel(tr("Make a model that was trained on one dataset work on another.")));
    m_column->addSpacing(12);
    auto *cards = new QGridLayout;
    cards->setSpacing(12);
    for (int place = 0; place < actions.size(); ++place) {
        auto *card = new StartCard(*actions[place]);
        card->setObjectName("welcome-" + actions[place]->objectName());
        connect(card, &QAbstractButton::clicked, actions[place], &QAction::trigger);
        cards->addWidget(card, place / 2, place % 2);
    }
    m_column->addLayout(cards);

    auto *layout = new QVBoxLayout(this);
    layout->addStretch(2);
    layout->addWidget(content, 0, Qt::AlignHCenter);
    layout->addStretch(3);
}

void WelcomePage::setRecentFiles(const QStringList &files)
{
    if (m_recent) {
        m_recent->hide();
        m_recent->deleteLater();
    }
    m_recent = new QWidget;
    auto *layout = new QVBoxLayout(m_recent);
    layout->setContentsMargins(0, 16, 0, 0);
    layout->setSpacing(2);
    layout->addWidget(headingLabel(files.isEmpty() ? QString() : tr("Recent sessions")));
    for (const QString &file : files.mid(0, 5)) {
        auto *button = new QToolButton;
        button->setText(plainMenuText(QFileInfo(file).fileName()));
        button->setToolTip(plainToolTip(file));
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this,
                [this, file] { Q_EMIT recentFileChosen(file); });
        layout->addWidget(button);
    }
    m_column->addWidget(m_recent);
}

} // namespace shiftlab
