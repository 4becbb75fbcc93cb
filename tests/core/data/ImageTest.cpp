#include "core/base/Threads.h"
#include "core/data/images/Extraction.h"
#include "core/data/images/ImageFiles.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"
#include "tests/support/DataFiles.h"

#include <atomic>

using namespace shiftlab;
using namespace shiftlab::testing;

namespace {

/// Gives each picture's first red value, plus `offset`, and counts its work.
struct CountingExtractor final : Extractor
{
    std::string name() const override { return "red"; }
    std::uint64_t fingerprint() const override { return 1; }
    int shorterSide() const override { return 1; }
    Index batchSize() const override { return 2; }

    FloatMatrix extract(std::span<const Picture> pictures) const override
    {
        count += std::ssize(pictures);
        FloatMatrix rows(pictures.size(), 1);
        for (Index i = 0; i < rows.rows(); ++i)
            rows(i, 0) = float(pictures[i].rgb[0]) + offset;
        return rows;
    }

    mutable std::atomic<Index> count = 0;
    float offset = 0;
};

/// The colours in the middle of the four quarters, row by row.
Matrix quartersOf(const Picture &picture)
{
    Matrix colours(4, 3);
    for (Index i = 0; i < colours.size(); ++i) {
        const Index x = (1 + i / 3 % 2 * 2) * picture.width / 4;
        const Index y = (1 + i / 6 * 2) * picture.height / 4;
        colours(i / 3, i % 3) = picture.rgb[3 * (y * picture.width + x) + i % 3];
    }
    return colours;
}

} // namespace

class ImageTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;
    const Parameters m_colours{{"backbone", "colour-histogram"}};

    Path makeClasses(const std::string &folder)
    {
        m_scratch.write(folder + "/red/10.ppm", plainImage(250, 0, 0));
        m_scratch.write(folder + "/red/9.PPM", plainImage(200, 0, 0));
        m_scratch.write(folder + "/sky blue/9.ppm", plainImage(0, 0, 250));
        return m_scratch / folder;
    }

private Q_SLOTS:
    void initTestCase() { qputenv("SHIFTLAB_CACHE", (m_scratch / "cache").string()); }

    void everyEncodingGivesTheUprightPicture()
    {
        const Matrix colour{{255, 0, 0}, {0, 0, 0}, {0, 0, 255}, {255, 255, 255}};
        const Matrix grey = Vector{{76, 0, 29, 255}}.replicate(1, 3);
        for (const auto &entry : std::filesystem::directory_iterator(fixture("images"))) {
            const std::string name = entry.path().filename();
            const Picture picture = decodePicture(readFile(entry.path()), 0);
            QVERIFY2(picture.width == 2 * picture.height, name.c_str());
            QVERIFY2(largestGap(quartersOf(picture), name.starts_with("grey") ? grey : colour) <= 6,
                     name.c_str());
        }
    }

    void largeJpegsAreReducedAndCutOnesRefused()
    {
        const std::string bytes = readFile(fixture("images/large.jpg"));
        QCOMPARE(decodePicture(bytes, 224).height, 256);
        QCOMPARE(decodePicture(bytes, 64).height, 128);
        QCOMPARE(decodePicture(bytes, 30).height, 64);
        QCOMPARE(decodePicture(bytes, 8).height, 32);
        VERIFY_CONTAINS(refusalOf([&] { decodePicture(bytes.substr(0, bytes.size() * 2 / 3), 0); }),
                        "cut short");
    }

    void wrappersAndStraysAreSeenThrough()
    {
        makeClasses("amazon/images");
        m_scratch.write("amazon/preview.ppm", plainImage(1, 2, 3));
        m_scratch.write("amazon/images/red/._9.ppm", "resource fork");
        m_scratch.write("amazon/images/.DS_Store", "");
        m_scratch.write("amazon/images/red/5.jpg", "not an image");
        std::filesystem::create_directory_symlink("..", m_scratch / "amazon/images/red/loop");
        const Dataset dataset = loadFile(m_scratch / "amazon/", m_colours);
        QCOMPARE(dataset.name, "amazon");
        QCOMPARE(classesOf(dataset), "red red sky blue");
        QCOMPARE(dataset.sampleNames[0], "images/red/9.PPM");
        QCOMPARE(dataset.images->picture(2, 1).rgb[2], 250);
        VERIFY_CONTAINS(joined(dataset.notes), "1 unreadable image left out: images/red/5.jpg");
        QVERIFY(!loadFile(m_scratch / "amazon/images/red", m_colours).hasLabels());
    }

    void aFolderOfDomainsGivesEach()
    {
        makeClasses("both/day/images");
        makeClasses("both/night");
        RunContext context;
        const auto datasets = importDatasets({{m_scratch / "both", m_colours}}, {}, context);
        QCOMPARE(datasets.size(), 2);
        QCOMPARE(datasets[1]->name, "night");
        QCOMPARE(classesOf(*reloadDataset(recordOf(*datasets[0]), context)), "red red sky blue");
    }

    void listsFindTheirImages()
    {
        const Matrix expected =
            loadFile(makeClasses("set/images"), m_colours).features.bottomRows(2);
        for (const char *text :
             {"images/red/10.ppm 0\nimages/sky blue/9.ppm 1\n",
              "path,label\r\n\"C:\\set\\red\\10.ppm\",0\r\nC:\\set\\sky blue\\9.ppm,1",
              "/elsewhere/set/red/10.ppm\t0\n/elsewhere/set/sky blue/9.ppm\t1\n"}) {
            const Dataset dataset = loadFile(m_scratch.write("set/list.txt", text), m_colours);
            QCOMPARE(largestGap(dataset.features, expected), 0);
            QCOMPARE(classesOf(dataset), "0 1");
        }
    }

    void aListMayHaveAHeaderAndFurtherColumns()
    {
        const Matrix expected = loadFile(makeClasses("table"), m_colours).features.bottomRows(2);
        const Path list = m_scratch.write("table/list.csv", "id,label,width,file,domain\n"
                                                            "7,a,4,red/10.ppm,day\n"
                                                            "8,a,4,red/10.ppm,night\n"
                                                            "9,a,4,red/gone.ppm,day\n"
                                                            "10,b,4,sky blue/9.ppm,day\n");
        Parameters options = m_colours;
        options["domain"] = "day";
        const Dataset dataset = loadFile(list, options);
        QCOMPARE(largestGap(dataset.features, expected), 0);
        QCOMPARE(classesOf(dataset), "a b");
        QCOMPARE(dataset.fileRows, (Indices{0, 3}));
        QCOMPARE(loadFile(list, {{"features", "width"}, {"domain", "day"}}).width(), 1);
    }

    void aListOfAnotherFoldersPicturesIsRefused()
    {
        Parameters options = m_colours;
        options["images"] = makeClasses("office/webcam");
        makeClasses("office/dslr");
        for (const char *start : {"dslr/", "/home/me/office/dslr/images/"}) {
            const Path list = m_scratch.write(
                "list.txt", fmt::format("{0}red/10.ppm 0\n{0}sky blue/9.ppm 1\n", start));
            VERIFY_CONTAINS(whyRefused(list, options), "a folder named dslr");
        }
    }

    void deepPicturesUseTheirRange()
    {
        const auto grey = [](int value) {
            return fmt::format("P5 1 1 65535\n{:c}{:c}", char(value >> 8), char(value));
        };
        QCOMPARE(decodePicture(grey(1023), 0).rgb[0], 255);
        QCOMPARE(decodePicture(grey(2048), 0).rgb[0], 128);
        QCOMPARE(decodePicture(grey(32896), 0).rgb[0], 128);
        QCOMPARE(decodePicture(grey(1023), 0, {.white = 4095}).rgb[0], 64);
        QCOMPARE(decodePicture(grey(1023), 0, {.asVersion02 = true}).rgb[0], 4);
        const float pixel = 200;
        QCOMPARE(decodePicture(
                     "Pf\n1 1\n-1.0\n" + std::string(reinterpret_cast<const char *>(&pixel), 4), 0)
                     .rgb[0],
                 200);

        for (int reading = 0; reading < 2;
             ++reading) { // The second finds the features in the cache.
            const Dataset dataset = loadFile(fixture("pictures"), m_colours);
            QCOMPARE(dataset.size(), 3);
            for (const char *note : {"1023 is taken for white", "of 4 bands", "of 6 bands"})
                VERIFY_CONTAINS(joined(dataset.notes), note);
        }
    }

    void extractionResumesAndHashesTheImages()
    {
        ImageListing listing;
        for (int i = 0; i < 10; ++i) {
            listing.names.push_back(fmt::format("{}.ppm", i));
            listing.files.push_back(m_scratch.write(listing.names.back(), plainImage(i, 0, 0)));
        }
        const ThreadBudget budget(1);
        CountingExtractor extractor;
        std::stop_source stop;
        RunContext cancelled(stop.get_token(), [&](const Progress &) { stop.request_stop(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, extractDataset(listing, extractor, cancelled));
        QCOMPARE(extractor.count.load(), 2);

        RunContext context;
        const Dataset resumed = sealed(extractDataset(listing, extractor, context));
        QCOMPARE(extractor.count.load(), 10);
        QCOMPARE(largestGap(resumed.features, Vector::LinSpaced(10, 0, 9)), 0);

        remove_all(m_scratch / "cache");
        extractor.offset = 1e-3F; // Another processor's rounding.
        QCOMPARE(sealed(extractDataset(listing, extractor, context)).contentHash,
                 resumed.contentHash);
        m_scratch.write("3.ppm", plainImage(99, 0, 0));
        QVERIFY(sealed(extractDataset(listing, extractor, context)).contentHash
                != resumed.contentHash);
        QCOMPARE(extractor.count.load(), 21);
    }

    void linkedImagesFollowAMovedSession()
    {
        const Path images = makeClasses("project/pictures");
        const Path table = m_scratch.write(
            "project/data/surf.csv", "name,f\nx_skyblue_9,1.5\nx_red_9,2.5\nx_green_10,3.5\n");
        saveSession({.datasets = {recordOf(loadFile(table, {{"images", images}}))}},
                    m_scratch / "project/s.shiftlab");
        rename(m_scratch / "project", m_scratch / "moved");
        RunContext context;
        const SharedDataset dataset =
            reloadDataset(loadSession(m_scratch / "moved/s.shiftlab").datasets[0], context);
        QCOMPARE(dataset->images->picture(0, 1).rgb[2], 250);
        QCOMPARE(dataset->images->picture(1, 1).rgb[0], 200);
        VERIFY_CONTAINS(refusalOf([&] { dataset->images->picture(2, 1); }), "no image");
    }

    void publishedNamesFindTheirImages()
    {
        SKIP_WITHOUT_DATA();
        for (const auto &[file, folder] :
             {std::pair("dslr", "office31"), std::pair("Caltech10", "caltech10")}) {
            const Dataset surf =
                loadFile(dataPath(fmt::format("office-caltech10-surf/{}_SURF_L10.mat", file)),
                         {{"images", dataPath(folder)}});
            QVERIFY(!joined(surf.notes).contains("without an image"));
            QVERIFY(surf.images->picture(surf.size() - 1, 32).width >= 32);
        }
        for (const auto &list :
             std::filesystem::directory_iterator(dataPath("formats/image-lists"))) {
            const Dataset dslr =
                loadFile(list, {{"images", dataPath("office31")}, {"backbone", "hog"}});
            QCOMPARE(dslr.size(), 498);
            QCOMPARE(dslr.classCount(), 31);
        }
    }
};

SHIFTLAB_TEST(ImageTest)
#include "ImageTest.moc"
