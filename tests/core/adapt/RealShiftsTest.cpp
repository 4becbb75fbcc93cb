#include "core/kinds/Classified.h"
#include "core/kinds/HeldOut.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// One task from each of some real datasets. Each bound is about three points under the measured
/// accuracy, so that `auto` and `baseline` cannot slip unseen.
class RealShiftsTest : public QObject
{
    Q_OBJECT

    /// In the order of the cases below.
    using Bounds = std::array<double, 4>;

    static double bound(std::size_t place)
    {
        QFETCH_GLOBAL(const Bounds, least);
        return least.at(place);
    }

    double accuracy(const char *method, const SharedDataset &target) const
    {
        return runMethod({method}, {m_source, target}).accuracy().value();
    }

    SharedDataset m_source;
    SharedDataset m_target;

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("target");
        QTest::addColumn<Bounds>("least");
        const auto add = [](const char *set, const char *source, const char *target, Bounds least) {
            const QString folder = QString("real-shifts/%1/").arg(set);
            QTest::newRow(set) << folder + source << folder + target << least;
        };
        add("activity_people", "person1.npz", "person2.npz", {67, 80, 80, 79});
        add("adult_groups", "us_men.csv", "us_women.csv", {89, 88, 96, 88});
        add("aerial_scenes", "whu_rs.npz", "uc_merced.npz", {80, 93, 74, 82});
        add("bearing_loads", "load0hp.npz", "load3hp.npz", {76, 97, 94, 95});
        add("heart_hospitals", "cleveland.csv", "zurich.csv", {82, 90, 92, 79});
        add("land_cover", "europe2003.npz", "europe2011.npz", {78, 78, 85, 77});
        add("penguins_years", "year2007.csv", "year2009.csv", {97, 97, 97, 97});
    }

    void initTestCase() { SKIP_WITHOUT_DATA(); }

    void init()
    {
        QFETCH_GLOBAL(const QString, source);
        QFETCH_GLOBAL(const QString, target);
        m_source = shared(loadFile(dataPath(source.toStdString())));
        m_target = shared(loadFile(dataPath(target.toStdString())));
    }

    void baseline() { QCOMPARE_GE(accuracy("baseline", m_target), bound(0)); }

    void whole() { QCOMPARE_GE(accuracy("auto", m_target), bound(1)); }

    /// A third of the classes whole, and one row in twenty of the others.
    void skewed()
    {
        const auto keeps = [&](Index row) {
            return m_target->labels[row] % 3 == 0 || row % 20 == 0;
        };
        QCOMPARE_GE(accuracy("auto", rowsWhere(*m_target, keeps)), bound(2));
    }

    /// It is fitted to about 100 target rows, and classifies the others.
    void newRows()
    {
        const Index step = std::max<Index>(m_target->size() / 100, 2);
        const auto seen = rowsWhere(*m_target, [&](Index row) { return row % step == 0; });
        const auto rest = rowsWhere(*m_target, [&](Index row) { return row % step != 0; });
        const Model model = *runMethod({"auto"}, {m_source, seen}).model();
        RunContext context;
        Strings classNames = model.classNames;
        QCOMPARE_GE(
            100 * agreement(classify(model, *rest, context).labels, labelsAmong(*rest, classNames)),
            bound(3));
    }
};

SHIFTLAB_TEST(RealShiftsTest)
#include "RealShiftsTest.moc"
