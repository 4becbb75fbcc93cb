#include "core/data/images/Descriptors.h"

#include "core/linalg/Statistics.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace shiftlab {
namespace {

constexpr int cellSide = 8;
constexpr int orientations = 9;

/// cells^2 x orientations. Each gradient is shared between its two nearest orientations.
Matrix cellHistograms(const cv::Mat &grey, int cells)
{
    cv::Mat dx;
    cv::Mat dy;
    cv::Sobel(grey, dx, CV_32F, 1, 0, 1);
    cv::Sobel(grey, dy, CV_32F, 0, 1, 1);
    cv::Mat magnitude;
    cv::Mat angle;
    cv::cartToPolar(dx, dy, magnitude, angle);

    Matrix histograms = Matrix::Zero(Index(cells) * cells, orientations);
    for (int y = 0; y < grey.rows; ++y) {
        for (int x = 0; x < grey.cols; ++x) {
            const double position = angle.at<float>(y, x) * orientations / std::numbers::pi;
            const int bin = int(position);
            const double upperShare = position - bin;
            auto histogram = histograms.row(y / cellSide * cells + x / cellSide);
            histogram[bin % orientations] += (1 - upperShare) * magnitude.at<float>(y, x);
            histogram[(bin + 1) % orientations] += upperShare * magnitude.at<float>(y, x);
        }
    }
    return histograms;
}

} // namespace

RowVector gradientHistograms(const Picture &picture, int cells)
{
    cv::Mat grey;
    cv::cvtColor(cv::Mat(picture.rgb).reshape(3, picture.height), grey, cv::COLOR_RGB2GRAY);
    cv::resize(grey, grey, {cells * cellSide, cells * cellSide}, 0, 0, cv::INTER_AREA);
    const Matrix histograms = cellHistograms(grey, cells);

    const Index side = cells - 1;
    Matrix blocks(side * side, 4 * orientations);
    for (Index block = 0; block < blocks.rows(); ++block) {
        const Index corner = block / side * cells + block % side;
        blocks.row(block) << histograms.row(corner), histograms.row(corner + 1),
            histograms.row(corner + cells), histograms.row(corner + cells + 1);
    }
    normaliseRows(blocks);
    return Eigen::Map<const RowVector>(blocks.data(), blocks.size());
}

RowVector colourHistogram(const Picture &picture)
{
    cv::Mat_<cv::Vec3b> hsv;
    cv::cvtColor(cv::Mat(picture.rgb).reshape(3, picture.height), hsv, cv::COLOR_RGB2HSV_FULL);
    RowVector counts = RowVector::Zero(512);
    for (const cv::Vec3b &pixel : hsv)
        ++counts[pixel[0] / 32 * 64 + pixel[1] / 32 * 8 + pixel[2] / 32];
    return (counts / counts.sum()).cwiseSqrt();
}

} // namespace shiftlab
