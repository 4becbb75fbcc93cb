#pragma once

#include <QFrame>

class QLabel;

namespace shiftlab {

/// Says what went wrong without stopping the user. It is hidden while it has nothing to say.
class MessageBar : public QFrame
{
    Q_OBJECT

public:
    explicit MessageBar(QWidget *parent = nullptr);

    QString message() const;
    void showMessage(const QString &message);
    void clear() { showMessage({}); }

private:
    void paintEvent(QPaintEvent *event) override;

    QLabel *m_label;
};

} // namespace shiftlab
