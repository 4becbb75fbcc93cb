#include "core/data/images/TiffBands.h"

#include "core/base/Error.h"
#include "core/base/Memory.h"

#include <opencv2/core.hpp>
#include <tiffio.h>

#include <map>
#include <memory>

namespace shiftlab {
namespace {

/// A TIFF file in memory, opened with libtiff.
class TiffFile
{
public:
    explicit TiffFile(std::string_view bytes) : m_bytes(bytes)
    {
        if (!bytes.starts_with("II") && !bytes.starts_with("MM"))
            return;
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
            TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
        const auto quiet = [](TIFF *, void *, const char *, const char *, va_list) { return 1; };
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), quiet, nullptr);
        TIFFOpenOptionsSetWarningHandlerExtR(options.get(), quiet, nullptr);
        m_tiff.reset(TIFFClientOpenExt(
            "picture", "rm", this, read, [](thandle_t, void *, tmsize_t) { return tmsize_t(0); },
            seek, [](thandle_t) { return 0; },
            [](thandle_t file) { return toff_t(self(file).m_bytes.size()); }, nullptr, nullptr,
            options.get()));
    }

    TIFF *get() const { return m_tiff.get(); }

    template <typename Value = std::uint16_t>
    Value field(std::uint32_t tag) const
    {
        Value value = 0;
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }

private:
    static TiffFile &self(thandle_t file) { return *static_cast<TiffFile *>(file); }

    static tmsize_t read(thandle_t handle, void *to, tmsize_t size)
    {
        TiffFile &file = self(handle);
        const std::size_t count = file.m_bytes.copy(static_cast<char *>(to), size,
                                                    std::min(file.m_position, file.m_bytes.size()));
        file.m_position += count;
        return tmsize_t(count);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int from)
    {
        TiffFile &file = self(handle);
        file.m_position = offset
                          + (from == SEEK_CUR   ? file.m_position
                             : from == SEEK_END ? file.m_bytes.size()
                                                : 0);
        return file.m_position;
    }

    std::string_view m_bytes;
    std::size_t m_position = 0;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> m_tiff{nullptr, TIFFClose};
};

/// OpenCV's code for the type of the samples, or -1.
int depthOf(const TiffFile &file)
{
    static const std::map<std::pair<int, int>, int> depths{
        {{SAMPLEFORMAT_UINT, 8}, CV_8U},     {{SAMPLEFORMAT_UINT, 16}, CV_16U},
        {{SAMPLEFORMAT_INT, 16}, CV_16S},    {{SAMPLEFORMAT_INT, 32}, CV_32S},
        {{SAMPLEFORMAT_IEEEFP, 32}, CV_32F}, {{SAMPLEFORMAT_IEEEFP, 64}, CV_64F}};
    const auto found =
        depths.find({file.field(TIFFTAG_SAMPLEFORMAT), file.field(TIFFTAG_BITSPERSAMPLE)});
    return found == depths.end() ? -1 : found->second;
}

/// Reads one band into `plane`, tile by tile or strip by strip. Returns whether it could.
bool readBand(const TiffFile &file, int band, cv::Mat &plane)
{
    const bool tiled = TIFFIsTiled(file.get()) != 0;
    const bool separate = file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const int channels = separate ? 1 : file.field(TIFFTAG_SAMPLESPERPIXEL);
    const int width = tiled ? int(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH)) : plane.cols;
    const int height =
        int(tiled ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                  : std::min<std::uint32_t>(file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                            plane.rows));
    if (width <= 0 || height <= 0 || channels > CV_CN_MAX)
        return false;
    requireMemory(8.0 * width * height * channels, "the picture");
    cv::Mat block(height, width, CV_MAKETYPE(plane.depth(), channels));
    const auto size = tmsize_t(block.total() * block.elemSize());
    const int sample = separate ? band : 0;
    for (int top = 0; top < plane.rows; top += height) {
        for (int left = 0; left < plane.cols; left += width) {
            const tmsize_t read =
                tiled ? TIFFReadEncodedTile(file.get(),
                                            TIFFComputeTile(file.get(), left, top, 0, sample),
                                            block.data, size)
                      : TIFFReadEncodedStrip(file.get(), TIFFComputeStrip(file.get(), top, sample),
                                             block.data, size);
            if (read <= 0)
                return false;
            const cv::Size inside(std::min(width, plane.cols - left),
                                  std::min(height, plane.rows - top));
            cv::extractChannel(block(cv::Rect({}, inside)), plane(cv::Rect({left, top}, inside)),
                               band - sample);
        }
    }
    return true;
}

} // namespace

TiffLayout tiffLayoutOf(std::string_view bytes)
{
    const TiffFile file(bytes);
    if (!file.get())
        return {};
    std::uint16_t extras = 0;
    const std::uint16_t *kinds = nullptr;
    TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const int bands = file.field(TIFFTAG_SAMPLESPERPIXEL);
    const int colours = file.field(TIFFTAG_PHOTOMETRIC);
    const int own = colours == PHOTOMETRIC_RGB ? 3 : colours == PHOTOMETRIC_MINISBLACK ? 1 : bands;
    const bool alpha = bands == own + 1 && extras == 1 && kinds[0] != EXTRASAMPLE_UNSPECIFIED;
    return {bands, file.field(TIFFTAG_BITSPERSAMPLE), bands > own && !alpha,
            std::clamp<int>(file.field(TIFFTAG_ORIENTATION), 1, 8)};
}

cv::Mat firstTiffBands(std::string_view bytes)
{
    const TiffFile file(bytes);
    if (!file.get() || depthOf(file) < 0)
        return {};
    const auto width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    if (double(width) * height > 1 << 30)
        throw InputError("it is past the limit of 2^30 pixels");
    requireMemory(48.0 * width * height, "the picture");
    std::vector<cv::Mat> planes;
    for (int band = file.field(TIFFTAG_SAMPLESPERPIXEL) < 3 ? 0 : 2; band >= 0; --band) {
        if (!readBand(file, band, planes.emplace_back(int(height), int(width), depthOf(file))))
            return {};
    }
    cv::Mat image;
    cv::merge(planes, image);
    return image;
}

} // namespace shiftlab
