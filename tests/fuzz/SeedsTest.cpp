#include "tests/fuzz/Parsers.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class SeedsTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;

    std::string parse(const Path &file)
    {
        return parseBytes(file.extension().string().substr(1), readFile(file), m_scratch / "");
    }

private Q_SLOTS:
    /// A fuzzer that starts from refusals explores little else.
    void everyParserHasASeedThatItAccepts()
    {
        auto unseeded = parsers();
        for (const auto &entry : std::filesystem::recursive_directory_iterator(fixture(""))) {
            const std::string extension = entry.path().extension();
            if (extension.empty() || !parsers().contains(extension.substr(1)))
                continue;
            const std::string refusal = parse(entry.path());
            QVERIFY2(refusal.empty() || entry.path().parent_path() != fixture("seeds"),
                     refusal.c_str());
            if (refusal.empty())
                unseeded.erase(extension.substr(1));
        }
        QVERIFY2(unseeded.empty(), unseeded.empty() ? "" : unseeded.begin()->first.c_str());
    }
};

SHIFTLAB_TEST(SeedsTest)
#include "SeedsTest.moc"
