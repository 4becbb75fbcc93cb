#pragma once

#include <QFrame>

class QLabel;

namespace shiftlab {

/// Tells something, such as what went wrong, without stopping the user. It is hidden while it has
/// nothing to say.
class MessageBar : public QFrame
{
    Q_OBJECT

public:
    explicit MessageBar(QColor (*colour)());

    void addButton(QWidget *button);
    QString message() const;
    void showMessage(const QString &message);
    void clear() { showMessage({}); }

private:
    void paintEvent(QPaintEvent *event) override;

    QLabel *m_label;
    QColor (*m_colour)(); ///< It follows the palette.
};

} // namespace shiftlab
