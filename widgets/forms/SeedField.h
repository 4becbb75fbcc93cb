#pragma once

#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace shiftlab {

class SeedField : public QLineEdit
{
public:
    SeedField()
    {
        setObjectName("seed");
        setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), this));
        setToolTip(tr("The same seed gives the same results"));
        setAccessibleName(tr("Seed"));
    }

    std::uint64_t seed() const { return text().toULongLong(); }

    /// It leaves a field alone that the user is emptying.
    void setSeed(std::uint64_t value)
    {
        if (!hasFocus() || seed() != value)
            setText(QString::number(value));
    }
};

} // namespace shiftlab
