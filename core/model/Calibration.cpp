#include "core/model/Calibration.h"

#include "core/model/ClassScores.h"

#include <boost/math/tools/minima.hpp>

namespace shiftlab {
namespace {

Matrix logarithms(const Matrix &probabilities)
{
    return probabilities.array().max(1e-30).log();
}

} // namespace

Matrix Calibration::operator()(const Matrix &probabilities) const
{
    return power == 1 ? probabilities : softmaxRows(power * logarithms(probabilities));
}

Calibration fitCalibration(const Matrix &probabilities, const Labels &labels)
{
    if (labels.empty())
        return {};
    // One more row, spread over all the classes, stands for the errors that were not seen.
    const double unseen = 1 / (double(labels.size()) + 2);
    const Matrix wanted = (1 - unseen) * oneHotRows(labels, probabilities.cols()).array()
                          + unseen / double(probabilities.cols());
    const Matrix scores = logarithms(probabilities);
    const auto crossEntropy = [&](double logPower) {
        return -wanted.cwiseProduct(logarithms(softmaxRows(std::exp(logPower) * scores))).sum();
    };
    constexpr int bits = 8;
    return {std::exp(boost::math::tools::brent_find_minima(crossEntropy, -3.0, 2.0, bits).first)};
}

} // namespace shiftlab
