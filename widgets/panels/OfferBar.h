#pragma once

#include <QWidget>

#include <functional>

namespace shiftlab {

/// Something that the user may want done, and need not decide now.
struct Offer
{
    QString topic; ///< A later offer takes the place of one on its topic.
    QString text;  ///< Empty to withdraw it.
    std::vector<std::pair<QString, std::function<void()>>> buttons;
};

/// A row for each offer. An offer stays until it is withdrawn or dismissed.
class OfferBar : public QWidget
{
    Q_OBJECT

public:
    explicit OfferBar(QWidget *parent = nullptr);

    void present(const Offer &offer);
};

} // namespace shiftlab
