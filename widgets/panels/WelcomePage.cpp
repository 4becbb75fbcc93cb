#include "widgets/panels/WelcomePage.h"

#include "widgets/style/PlainText.h"

#include <QAction>
#include <QBoxLayout>
#include <QCommandLinkButton>
#include <QFileInfo>
#include <QLabel>
#include <QToolButton>

namespace shiftlab {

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
    content->setFixedWidth(76 * fontMetrics().averageCharWidth());
    m_column = new QVBoxLayout(content);
    m_column->addLayout(heading);
    m_column->addWidget(
        hintLabel(tr("Make a model that was trained on one dataset work on another.")));
    m_column->addSpacing(12);
    for (QAction *action : actions) {
        auto *button = new QCommandLinkButton(action->text().remove('&'), action->statusTip());
        button->setObjectName("welcome-" + action->objectName());
        button->setIcon(action->icon());
        connect(button, &QCommandLinkButton::clicked, action, &QAction::trigger);
        m_column->addWidget(button);
    }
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
    layout->setSpacing(0);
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
