#pragma once

#include <QStringList>

#include <vector>

namespace shiftlab {

struct Axis
{
    QString label;
    bool logarithmic = false;
    bool whole = false; ///< Ticks fall on whole numbers.
};

/// An axis fitted to its data.
class Scale
{
public:
    /// About `tickCount` round ticks cover the values that the axis can show.
    Scale(const Axis &axis, const std::vector<double> &values, double tickCount);

    /// Not NaN, infinity or, on a logarithmic axis, 0 and below.
    bool canShow(double value) const;

    /// From 0 to 1 along the axis.
    double fraction(double value) const;

    /// Whether it is linear and leaves 0 out, which makes differences look larger.
    bool isCut() const { return !m_logarithmic && m_low > 0; }

    const std::vector<double> &ticks() const { return m_ticks; }
    const QStringList &labels() const { return m_labels; }

private:
    double transformed(double value) const;

    bool m_logarithmic;
    double m_low = 0;
    double m_high = 1;
    std::vector<double> m_ticks;
    QStringList m_labels;
};

/// To so many significant digits, with a true minus sign.
QString formatNumber(double value, int digits = 4);

} // namespace shiftlab
