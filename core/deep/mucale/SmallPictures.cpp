#include "core/deep/mucale/SmallPictures.h"

#include "core/base/Hash.h"
#include "core/base/Memory.h"
#include "core/base/Threads.h"

#include <opencv2/imgproc.hpp>

namespace shiftlab {
namespace {

constexpr int largestShift = 3;

Picture shifted(const Picture &picture, int right, int down, bool flip)
{
    const int side = picture.width;
    const auto mirrored = [&](int i) { return i < side ? std::abs(i) : 2 * side - 2 - i; };
    Picture moved{side, side, std::vector<std::uint8_t>(picture.rgb.size())};
    auto to = moved.rgb.begin();
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Index from =
                mirrored(y + down) * side + mirrored((flip ? side - 1 - x : x) + right);
            to = std::copy_n(picture.rgb.begin() + 3 * from, 3, to);
        }
    }
    return moved;
}

} // namespace

std::vector<Picture> smallPictures(const ImageSet &images, int side, const std::stop_token &stop)
{
    requireMemory(3.0 * side * side * double(images.size()), "holding the pictures");
    std::vector<Picture> pictures(images.size());
    const auto reduce = [&](Index row) {
        Picture whole = images.picture(row, side);
        const int shorter = std::min(whole.width, whole.height);
        const cv::Rect square((whole.width - shorter) / 2, (whole.height - shorter) / 2, shorter,
                              shorter);
        pictures[row] = {side, side, std::vector<std::uint8_t>(std::size_t(3) * side * side)};
        cv::Mat small(side, side, CV_8UC3, pictures[row].rgb.data());
        cv::resize(cv::Mat(whole.height, whole.width, CV_8UC3, whole.rgb.data())(square), small,
                   small.size(), 0, 0, shorter > side ? cv::INTER_AREA : cv::INTER_CUBIC);
    };
    parallelFor(images.size(), reduce, stop);
    return pictures;
}

void ShiftedPictures::append(const std::vector<Draw> &draws, Batch &batch) const
{
    constexpr int shifts = 2 * largestShift + 1;
    std::vector<Picture> pictures;
    for (const Draw &draw : draws) {
        const std::uint64_t bits = hashOf(bytesOf(std::span(&draw, 1)), m_seed);
        pictures.push_back(shifted((*m_pictures)[draw.row], int(bits % shifts) - largestShift,
                                   int(bits / shifts % shifts) - largestShift,
                                   m_flip && (draw.row + draw.epoch) % 2 == 1));
    }
    batch.pictures.append_range(m_network.freeze(pictures, std::vector<Crop>(pictures.size())));
}

} // namespace shiftlab
