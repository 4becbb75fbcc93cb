#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// A session that version 0.2 saved opens only if its datasets read exactly as they did then.
class OldRulesTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;

private Q_SLOTS:
    void initTestCase() { qputenv("SHIFTLAB_CACHE", (m_scratch / "cache").string()); }

    void eachInputKeepsItsHash()
    {
        const std::string recorded = readFile(fixture("old-rules.txt"));
        int checked = 0;
        for (const std::string_view line : split(recorded, '\n')) {
            const auto fields = split(line, '\t');
            if (fields.size() < 2)
                continue;
            auto [path, options] = parseDatasetArgument(fields[1]);
            std::string text(fields.back());
            std::ranges::replace(text, '|', '\n');
            path =
                fields.size() > 2 ? m_scratch.write(path.string(), text) : fixture(path.string());
            options["rules"] = "0.2";
            const Dataset dataset = loadFile(path, options);
            QVERIFY2(fmt::format("{:016x}", dataset.contentHash) == fields[0],
                     std::string(line).c_str());
            QCOMPARE(dataset.origin.options.at("rules"), "0.2");
            ++checked;
        }
        QCOMPARE_GT(checked, 10);
    }
};

SHIFTLAB_TEST(OldRulesTest)
#include "OldRulesTest.moc"
