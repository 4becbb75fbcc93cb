#include "core/data/Example.h"

#include "core/base/Random.h"
#include "core/base/Threads.h"
#include "core/data/images/Descriptors.h"

#include <opencv2/imgproc.hpp>

namespace shiftlab {
namespace {

constexpr std::string_view letters = "ABEHKMORSZ";
constexpr std::string_view inboxLetters = "AAAAEEEEBBBHHHRRSSOOKMZXXTT";
constexpr std::string_view digits = "0123456789";
constexpr int side = 48;

struct Style
{
    std::uint64_t seed;
    std::array<int, 2> fonts;
    double slant;
    double grain; ///< The noise's standard deviation, in grey levels.
    bool hatched;
    cv::Scalar paper;
    cv::Scalar ink;
};

const Style printed{.seed = 1,
                    .fonts = {cv::FONT_HERSHEY_DUPLEX, cv::FONT_HERSHEY_COMPLEX},
                    .slant = 0,
                    .grain = 3,
                    .hatched = false,
                    .paper = {250, 250, 250},
                    .ink = {25, 25, 25}};
const Style sketched{.seed = 2,
                     .fonts = {cv::FONT_HERSHEY_SIMPLEX, cv::FONT_HERSHEY_SIMPLEX},
                     .slant = 0.4,
                     .grain = 8,
                     .hatched = true,
                     .paper = {240, 226, 190},
                     .ink = {40, 60, 140}};

struct Example
{
    std::string_view path;
    const Style *style;
    std::string_view glyphs;
    Index count;
    Index firstStream; ///< Of random numbers, so that no two examples share a picture.
};

const std::array examples{Example{exampleSource, &printed, letters, 600, 0},
                          Example{exampleTarget, &sketched, letters, 600, 0},
                          Example{exampleInbox, &sketched, inboxLetters, 600, 600},
                          Example{exampleFewDigits, &sketched, digits, 50, 1200},
                          Example{exampleDigits, &sketched, digits, 600, 1800}};

/// Ink coverage, 0 to 1, of a letter that is slanted, turned and moved a little.
cv::Mat drawInk(char letter, const Style &style, Random &random)
{
    const std::string text(1, letter);
    const int font = style.fonts.at(random.below(2));
    const double size = random.uniform(1.25, 1.55);
    const int stroke = 2 + int(random.below(2));
    const cv::Size box = cv::getTextSize(text, font, size, stroke, nullptr);
    cv::Mat ink = cv::Mat::zeros(side, side, CV_8U);
    cv::putText(ink, text, {(side - box.width) / 2, (side + box.height) / 2 - 1}, font, size, 255,
                stroke, cv::LINE_AA);

    constexpr float centre = side / 2.0F;
    cv::Matx23d warp = cv::getRotationMatrix2D_({centre, centre}, random.uniform(-8, 8), 1);
    const double slant = style.slant + random.uniform(-0.1, 0.1);
    warp(0, 1) -= slant;
    warp(0, 2) += slant * centre + random.uniform(-2.5, 2.5);
    warp(1, 2) += random.uniform(-2.5, 2.5);
    cv::warpAffine(ink, ink, warp, ink.size());
    ink.convertTo(ink, CV_32F, 1.0 / 255);
    return ink;
}

Picture drawGlyph(char letter, const Style &style, Random &random)
{
    const cv::Mat ink = drawInk(letter, style, random);
    constexpr int lineSpacing = 8;
    const Index firstLine = random.below(lineSpacing);
    Picture picture{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool onLine = style.hatched && (x + y + firstLine) % lineSpacing < 2;
            const cv::Scalar paper = style.paper * (onLine ? 0.6 : 1.0);
            const cv::Scalar colour = paper + (style.ink - paper) * double(ink.at<float>(y, x));
            const double noise = style.grain * random.normal();
            for (int channel = 0; channel < 3; ++channel)
                picture.rgb.push_back(cv::saturate_cast<std::uint8_t>(colour[channel] + noise));
        }
    }
    return picture;
}

struct DrawnImages final : ImageSet
{
    std::vector<Picture> pictures;

    Index size() const override { return std::ssize(pictures); }
    Picture picture(Index row, int /*shorterSide*/) const override { return pictures[row]; }
};

} // namespace

bool isExample(const Path &path)
{
    return std::ranges::contains(examples, path.native(), &Example::path);
}

Dataset drawExample(const Path &path)
{
    constexpr int cells = 4;
    const Example &example = *std::ranges::find(examples, path.native(), &Example::path);
    const Index count = example.count;
    const Style &style = *example.style;
    const bool isInbox = path == exampleInbox;
    const auto images = std::make_shared<DrawnImages>();
    images->pictures.resize(count);
    std::vector<RowVector> features(count);
    Strings classOfEachRow(count);
    parallelFor(count, [&](Index row) {
        Random random(style.seed, example.firstStream + row);
        const Index kinds = std::ssize(example.glyphs);
        const char letter = example.glyphs[isInbox ? random.below(kinds) : row % kinds];
        if (!isInbox)
            classOfEachRow[row] = letter;
        images->pictures[row] = drawGlyph(letter, style, random);
        features[row] = gradientHistograms(images->pictures[row], cells);
    });

    Dataset dataset{.name = std::string(split(path.native(), ':').back()),
                    .features = Matrix(count, features.front().size()),
                    .images = images,
                    .representation = "hog"};
    for (Index row = 0; row < count; ++row)
        dataset.features.row(row) = features[row];
    dataset.setLabels(classOfEachRow);
    return dataset;
}

} // namespace shiftlab
