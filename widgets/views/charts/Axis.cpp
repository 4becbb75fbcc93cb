#include "widgets/views/charts/Axis.h"

#include <algorithm>
#include <cmath>

namespace shiftlab {
namespace {

/// 1, 2 or 5 times a power of ten.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

} // namespace

Scale::Scale(const Axis &axis, const std::vector<double> &values, double tickCount)
    : m_logarithmic(axis.logarithmic)
{
    std::vector<double> shown;
    for (const double value : values) {
        if (canShow(value))
            shown.push_back(transformed(value));
    }
    if (!shown.empty()) {
        m_low = std::ranges::min(shown);
        m_high = std::ranges::max(shown);
    }
    if (m_high - m_low <= 1e-9 * std::abs(m_high)) {
        const double margin = m_high == 0 || axis.whole ? 1 : 0.1 * std::abs(m_high);
        m_low -= m_low == 0 ? 0 : margin;
        m_high += margin;
    }
    double step = roundStep((m_high - m_low) / std::max(tickCount, 2.0));
    if (axis.whole || m_logarithmic)
        step = std::max(step, 1.0);
    if (m_logarithmic
        && std::floor(m_high) <= std::ceil(m_low)) { // So that it holds two powers of ten.
        m_low = std::floor(m_low);
        m_high = std::ceil(m_high);
    }
    const double largest = std::max(std::abs(m_low), std::abs(m_high));
    const int digits = std::max(5, int(std::log10(largest / step)) + 2);
    const double first = std::ceil(m_low / step - 1e-6);
    for (int i = 0; (first + i) * step <= m_high + 1e-6 * step; ++i) {
        const double tick = (first + i) * step;
        m_ticks.push_back(m_logarithmic ? std::pow(10, tick) : tick);
        m_labels << formatNumber(m_ticks.back(), digits);
    }
}

bool Scale::canShow(double value) const
{
    return std::isfinite(transformed(value));
}

double Scale::fraction(double value) const
{
    return (transformed(value) - m_low) / (m_high - m_low);
}

double Scale::transformed(double value) const
{
    return m_logarithmic ? std::log10(value) : value;
}

QString formatNumber(double value, int digits)
{
    const bool wholeDigitsFit = std::abs(value) >= std::pow(10, digits) && std::abs(value) < 1e6;
    const QString text =
        wholeDigitsFit ? QString::number(value, 'f', 0) : QString::number(value + 0.0, 'g', digits);
    return QString(text)
        .replace("e+0", "e")
        .replace("e+", "e")
        .replace("e-0", "e-")
        .replace('-', u'−');
}

} // namespace shiftlab
