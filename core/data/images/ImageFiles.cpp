#include "core/data/images/ImageFiles.h"

#include "core/base/Choice.h"
#include "core/base/FileErrors.h"
#include "core/data/images/TiffBands.h"

#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace shiftlab {
namespace {

/// An unsigned number of `size` bytes; 0 past the end.
std::size_t numberAt(std::string_view bytes, std::size_t at, std::size_t size,
                     bool bigEndian = true)
{
    std::size_t number = 0;
    for (std::size_t i = 0; at + size <= bytes.size() && i < size; ++i)
        number = number << 8 | std::uint8_t(bytes[at + (bigEndian ? i : size - 1 - i)]);
    return number;
}

/// The shorter side that a JPEG's frame header gives, or 0 if there is none.
std::size_t jpegShorterSide(std::string_view bytes)
{
    for (std::size_t at = 2; numberAt(bytes, at, 1) == 0xff; at += 2 + numberAt(bytes, at + 2, 2)) {
        if (const std::size_t marker = numberAt(bytes, at, 2); marker >= 0xffc0 && marker <= 0xffc2)
            return std::min(numberAt(bytes, at + 5, 2), numberAt(bytes, at + 7, 2));
    }
    return 0;
}

cv::Mat decodeJpeg(const cv::Mat &encoded, std::size_t side, std::size_t wantedSide)
{
    // OpenCV's flags for a reduction double as the reduction does. Twice the wanted side is kept,
    // so that the result depends on the later, anti-aliased resize.
    int reduction = 0;
    for (const int factor : {2, 4, 8}) {
        if (wantedSide > 0 && side >= 2 * wantedSide * factor)
            reduction = cv::IMREAD_REDUCED_GRAYSCALE_2 * factor / 2;
    }
    return cv::imdecode(encoded, cv::IMREAD_COLOR_RGB | reduction);
}

/// The orientation tag of EXIF data, 1 to 8.
std::size_t exifOrientation(std::string_view exif)
{
    exif.remove_prefix(exif.starts_with("Exif") ? std::min<std::size_t>(6, exif.size()) : 0);
    const bool bigEndian = exif.starts_with("MM");
    const std::size_t table = numberAt(exif, 4, 4, bigEndian);
    for (std::size_t i = 0; i < numberAt(exif, table, 2, bigEndian); ++i) {
        if (const std::size_t entry = table + 2 + 12 * i;
            numberAt(exif, entry, 2, bigEndian) == 0x112)
            return std::clamp<std::size_t>(numberAt(exif, entry + 8, 2, bigEndian), 1, 8);
    }
    return 1;
}

void turnUpright(cv::Mat &image, std::size_t orientation)
{
    if (orientation > 4)
        image = image.t();
    constexpr std::array flipCodes{1, -1, 0}; // Left to right, both ways, top to bottom.
    if (const std::size_t flip = (orientation - 1) % 4; flip > 0)
        cv::flip(image, image, flipCodes.at(flip - 1));
}

cv::Mat rgbOnWhite(const cv::Mat &bgra)
{
    cv::Mat rgb(bgra.size(), CV_8UC3);
    std::transform(bgra.begin<cv::Vec4b>(), bgra.end<cv::Vec4b>(), rgb.begin<cv::Vec3b>(),
                   [](const cv::Vec4b &pixel) {
                       const auto blend = [&](int c) {
                           return uchar(255 - ((255 - pixel[c]) * pixel[3] + 127) / 255);
                       };
                       return cv::Vec3b(blend(2), blend(1), blend(0));
                   });
    return rgb;
}

/// Whether a chunk claims more bytes than the file has. OpenCV would allocate them all.
bool hasOverlongPngChunk(std::string_view bytes)
{
    if (!bytes.starts_with("\x89PNG"))
        return false;
    for (std::size_t at = 8; at + 8 <= bytes.size(); at += 12 + numberAt(bytes, at, 4)) {
        if (numberAt(bytes, at, 4) > bytes.size() - at)
            return true;
        if (bytes.substr(at + 4, 4) == "IEND")
            break;
    }
    return false;
}

/// Cameras of 10, 12 or 14 bits store their pixels in 16, and floats run to 1 or to 255.
double whiteOf(const cv::Mat &values)
{
    double highest = 0;
    cv::minMaxIdx(values.reshape(1), nullptr, &highest);
    // Resizing makes floats overshoot a little.
    const bool floats = values.depth() >= CV_32F;
    for (const double white : {1, 255, 1023, 4095, 16383, 65535}) {
        if (floats ? highest <= 1.5 * white : white > 1 && highest <= white)
            return white;
    }
    return highest;
}

void reduceTo8Bits(cv::Mat &image, const PictureRules &rules, Strings &remarks)
{
    const double usual = image.depth() == CV_16U ? 65535 : image.depth() >= CV_32F ? 1 : 255;
    double white = usual;
    double opaque = usual;
    if (!rules.asVersion02 && image.depth() != CV_8U) {
        if (image.depth() == CV_32F || image.depth() == CV_64F)
            image.reshape(1).setTo(0,
                                   ~cv::Mat(image.reshape(1) < 1e30)); // NaN and "no data" values.
        cv::Mat colours = image;
        if (image.channels() == 4) {
            std::vector<cv::Mat> planes;
            cv::split(image, planes);
            opaque = whiteOf(planes.back());
            cv::merge(planes.data(), 3, colours = cv::Mat());
        }
        white = rules.white > 0 ? rules.white : whiteOf(colours);
    }
    if (white == usual) {
        image.convertTo(image, CV_8U, 255 / usual);
        return;
    }
    remarks.push_back(fmt::format("{} is taken for white", formatReal(white)));
    image.convertTo(image, CV_32F);
    cv::multiply(image, cv::Scalar(255 / white, 255 / white, 255 / white, 255 / opaque), image);
    image.convertTo(image, CV_8U);
}

/// OpenCV ignores the orientation when it keeps the alpha channel, so that is applied here.
cv::Mat decodeOther(std::string_view bytes, const cv::Mat &encoded, const PictureRules &rules,
                    Strings &remarks)
{
    std::vector<int> kinds;
    std::vector<std::vector<uchar>> metadata;
    const TiffLayout tiff = rules.asVersion02 ? TiffLayout() : tiffLayoutOf(bytes);
    cv::Mat image = tiff.multiband
                        ? firstTiffBands(bytes)
                        : cv::imdecodeWithMetadata(encoded, kinds, metadata, cv::IMREAD_UNCHANGED);
    if (image.empty())
        return image;
    if (tiff.multiband) {
        turnUpright(image, tiff.orientation);
        remarks.push_back(fmt::format("of {} bands, the first {}", tiff.bands,
                                      tiff.bands < 3 ? "is used as grey"
                                                     : "three are used as red, green and blue"));
    }
    reduceTo8Bits(image, rules, remarks);
    if (image.channels() == 4)
        image = rgbOnWhite(image);
    else
        cv::cvtColor(image, image, image.channels() == 1 ? cv::COLOR_GRAY2RGB : cv::COLOR_BGR2RGB);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (kinds[i] == cv::IMAGE_METADATA_EXIF)
            turnUpright(image,
                        exifOrientation(std::string(metadata[i].begin(), metadata[i].end())));
    }
    return image;
}

} // namespace

bool isImageName(std::string_view name)
{
    constexpr auto extensions = names("jpg", "jpeg", "jpe", "jfif", "png", "bmp", "gif", "tif",
                                      "tiff", "webp", "avif", "jp2", "pbm", "pgm", "ppm", "pnm");
    const auto dot = name.rfind('.');
    return dot != std::string_view::npos
           && std::ranges::contains(extensions, lowerCase(name.substr(dot + 1)));
}

DecodedPicture decodeWithRemarks(std::string_view bytes, int shorterSide, const PictureRules &rules)
{
    if (bytes.empty() || bytes.size() > std::size_t(std::numeric_limits<int>::max()))
        throw InputError("the file is {}", bytes.empty() ? "empty" : "over 2 GB");
    // Failures are reported to the caller, not on standard error.
    [[maybe_unused]] static const auto previousLevel =
        cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    const cv::Mat encoded(1, int(bytes.size()), CV_8U, const_cast<char *>(bytes.data()));
    cv::Mat image;
    Strings remarks;
    try {
        if (bytes.starts_with("\xff\xd8"))
            image = decodeJpeg(encoded, jpegShorterSide(bytes), shorterSide);
        else if (!hasOverlongPngChunk(bytes))
            image = decodeOther(bytes, encoded, rules, remarks);
    } catch (const cv::Exception &error) {
        if (error.err.contains("CV_IO_MAX_IMAGE"))
            throw InputError("it is past the limit of 2^30 pixels");
    }
    if (image.empty())
        throw InputError("it is damaged, cut short or not an image");
    return {{image.cols, image.rows, {image.datastart, image.dataend}}, remarks};
}

Picture decodePicture(std::string_view bytes, int shorterSide, const PictureRules &rules)
{
    return decodeWithRemarks(bytes, shorterSide, rules).picture;
}

bool mayNeedRules(std::string_view bytes)
{
    constexpr std::size_t pngBitDepthAt = 24;
    if (bytes.starts_with("\x89PNG"))
        return numberAt(bytes, pngBitDepthAt, 1) > 8;
    if (const TiffLayout tiff = tiffLayoutOf(bytes); tiff.bands > 0)
        return tiff.bits > 8 || tiff.multiband;
    const auto starts = [&](std::string_view signature) { return bytes.starts_with(signature); };
    return std::ranges::none_of(names("\xff\xd8", "BM", "GIF", "RIFF"), starts);
}

Picture ImageFiles::picture(Index row, int shorterSide) const
{
    const Path &file = m_files.at(row);
    if (file.empty())
        throw InputError("no image has this sample's name");
    const std::string bytes = readFile(file);
    return namingFile(file, [&] { return decodePicture(bytes, shorterSide, m_rules); });
}

} // namespace shiftlab
