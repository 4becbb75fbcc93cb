#include "core/base/Random.h"
#include "core/base/Zip.h"
#include "core/data/Export.h"
#include "core/data/readers/Cells.h"
#include "core/data/readers/Formats.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// Files that are read in pieces, and the quick ways through them.
class LargeFilesTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;

private Q_SLOTS:
    void theQuickWayReadsTheSameNumbersAsTheGeneralOne()
    {
        constexpr std::string_view alphabet = "0123456789012345678901234567890123456789..-e+ x";
        Random random(1);
        for (int trial = 0; trial < 20'000; ++trial) {
            Strings cells(1 + random.below(12));
            for (std::string &cell : cells) {
                cell = random.below(4) == 0 ? "-" : "";
                for (Index length = random.below(18); length > 0; --length)
                    cell += alphabet[random.below(std::ssize(alphabet) - (trial % 2 == 0 ? 5 : 0))];
            }
            const std::string text = joined(cells, ",");
            const std::vector line(text.begin(), text.end()); // With no byte to spare.
            CellReader reader({line.begin(), line.end()}, {});
            std::vector<double> values(cells.size());
            for (std::size_t at = 0; at < cells.size();) {
                const std::size_t count = reader.plainNumbers(std::span(values).subspan(at));
                if (count == 0)
                    QCOMPARE(reader.text(), trimmed(cells[at++]));
                for (const std::size_t end = at + count; at < end; ++at)
                    QVERIFY2(parseReal(trimmed(cells[at])) == values[at], text.c_str());
            }
            QVERIFY2(reader.atEnd(), text.c_str());
        }
    }

    void quotedLineBreaksAndLineNumbersSurviveThePieces()
    {
        constexpr int rows = 60'000;
        std::string text = "w,notes,domain,label\r\n";
        for (int row = 0; row < rows; ++row)
            text += fmt::format("{}.5,\"{:->70}\r\n\"\"x\"\"\r\n\",d{},c{}\r\n\r\n", row, "",
                                row % 2, row / 1000);
        const Dataset odd = loadFile(m_scratch.write("long.csv", text), {{"domain", "d1"}});
        QCOMPARE(largestGap(odd.features, Vector::LinSpaced(rows / 2, 1.5, rows - 0.5)), 0);
        for (Index row = 0; row < odd.size(); ++row)
            QCOMPARE(odd.labels[row], row / 500);
        VERIFY_CONTAINS(whyRefused(m_scratch.write("long.csv", text + "x,,d0,c0\n1,,d0,c0\n")),
                        "row 60001 (line 240002)");
        VERIFY_CONTAINS(whyRefused(m_scratch.write("long.csv", text + "1,\"open\n")),
                        "line 240002 opens a quotation");
    }

    void arraysAreReadInSlabsAndCanBeCancelled()
    {
        // The fixtures repeat each row's number 1,100 times, with the column's in the last row.
        Dataset dataset{.features = Vector::LinSpaced(1200, 0, 1199).replicate(1, 1100)};
        dataset.features.bottomRows(1) = RowVector::LinSpaced(1100, 0, 1099);
        std::vector files{fixture("large/compressed-v5.mat"), fixture("large/chunked-v73.mat"),
                          fixture("large/chunked.h5")};
        RunContext context;
        for (const char *name : {"plain.mat", "plain.npz"})
            exportDataset(dataset, files.emplace_back(m_scratch / name), context);
        files.push_back(m_scratch.write("plain.npy", ZipReader(files.back()).read("features.npy")));

        const std::stop_source stop;
        stop.request_stop();
        for (const Path &path : files) {
            const auto file = openArrayFile(path, {});
            const ArrayInfo &array = file->arrays().front();
            QVERIFY2(largestGap(file->read(array, false, {}), dataset.features) == 0, path.c_str());
            QVERIFY2(largestGap(file->read(array, true, {}), dataset.features.transpose()) == 0,
                     path.c_str());
            QVERIFY_THROWS_EXCEPTION(Cancelled, file->read(array, false, stop.get_token()));
        }
    }
};

SHIFTLAB_TEST(LargeFilesTest)
#include "LargeFilesTest.moc"
