#include "core/base/Csv.h"
#include "tests/gui/WindowDriver.h"

#include <ranges>

using namespace shiftlab;
using namespace shiftlab::testing;

/// A second job in the same window, on the user's own tables.
class OwnTablesWindowTest : public QObject, WindowDriver
{
    Q_OBJECT

    static std::vector<Strings> cellsOf(const Path &file)
    {
        const std::string text = readFile(file);
        std::vector<Strings> rows;
        for (const std::string_view line : split(trimmed(text), '\n'))
            rows.push_back(split(trimmed(line), ',') | std::ranges::to<Strings>());
        return rows;
    }

private Q_SLOTS:
    void init() { openWindow(); }
    void cleanup() { m_window.reset(); }

    void predictionsJoinBackToTheUsersFile()
    {
        SKIP_WITHOUT_DATA();
        copy_file(dataPath("real-shifts/heart_hospitals/cleveland.csv"),
                  m_folder / "cleveland.csv");
        // The target gets ids and loses its labels, which are its last column.
        std::vector<Strings> rows = cellsOf(dataPath("real-shifts/heart_hospitals/budapest.csv"));
        const std::size_t width = std::ranges::find(rows.front(), "label") - rows.front().begin();
        std::map<std::string, std::string> truth;
        std::string text;
        for (auto [i, cells] : std::views::enumerate(rows)) {
            const std::string id = i == 0 ? "id" : fmt::format("patient-{}", 900 - i);
            truth[id] = cells.at(width);
            cells.resize(width);
            cells.insert(cells.begin(), id);
            text += csvLine(cells);
        }
        m_folder.write("budapest.csv", text);

        trigger("example");
        settle();
        importFile("cleveland.csv");
        importFile("budapest.csv");
        QVERIFY(!document().dataset("budapest")->hasLabels());
        QTest::mouseClick(find<QAbstractButton>("S:cleveland"), Qt::LeftButton);
        QTest::mouseClick(find<QAbstractButton>("T:budapest"), Qt::LeftButton);
        tick({"auto"});
        trigger("run");
        settle();
        QVERIFY2(runs().back()->status == RunStatus::Done, runs().back()->message.c_str());
        document().chooseRuns({runs().back()->id});
        triggerWithFile("export-predictions", m_folder / "predictions.csv");
        settle();

        const std::vector<Strings> predictions = cellsOf(m_folder / "predictions.csv");
        QCOMPARE(predictions.size(), rows.size());
        double right = 0;
        for (const Strings &cells : predictions | std::views::drop(1)) {
            QCOMPARE(cells[2], rows.at(std::stoi(cells[0]) + 1).front());
            right += cells[1] == truth.at(cells[2]) ? 1 : 0;
        }
        QCOMPARE_GT(right / double(rows.size() - 1), 0.7);
    }
};

SHIFTLAB_TEST(OwnTablesWindowTest)
#include "OwnTablesWindowTest.moc"
