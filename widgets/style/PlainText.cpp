#include "widgets/style/PlainText.h"

#include <QLabel>
#include <QTextDocument>

namespace shiftlab {

QString qs(std::string_view utf8)
{
    return QString::fromUtf8(utf8);
}

QString qs(const std::string &utf8)
{
    return QString::fromStdString(utf8);
}

QString qs(const Path &path)
{
    return qs(path.native());
}

Path pathOf(const QString &text)
{
    return text.toStdString();
}

QString capitalised(const QString &text)
{
    return text.left(1).toUpper() + text.mid(1);
}

QLabel *plainLabel(const QString &text, QWidget *parent)
{
    auto *label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel *hintLabel(const QString &text, QWidget *parent)
{
    QLabel *label = plainLabel(text, parent);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel *headingLabel(const QString &text, QWidget *parent)
{
    QLabel *label = plainLabel(text, parent);
    label->setWordWrap(false);
    QFont font = label->font();
    font.setWeight(QFont::DemiBold);
    label->setFont(font);
    return label;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QString plainMenuText(QString text)
{
    return text.replace('&', "&&");
}

} // namespace shiftlab
