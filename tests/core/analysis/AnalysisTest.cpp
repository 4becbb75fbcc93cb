#include "core/analysis/Exemplars.h"
#include "core/analysis/Proportion.h"
#include "core/analysis/ShiftTest.h"
#include "core/base/Random.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class AnalysisTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void twoSamplesOfOneDistributionRarelyDiffer()
    {
        Random random(1);
        int alarms = 0;
        int found = 0;
        for (int trial = 0; trial < 40; ++trial) {
            const Matrix first = random.normal(80, 10).array().exp();
            const Matrix second = random.normal(80, 10).array().exp();
            alarms += testForShift(first, second).pValue <= 0.01 ? 1 : 0;
            found += testForShift(first, second.array() + 1).pValue <= 0.01 ? 1 : 0;
        }
        QCOMPARE_LE(alarms, 2);
        QCOMPARE(found, 40);
    }

    void equalRowsCannotBeToldApart()
    {
        const ShiftTest test = testForShift(Matrix::Ones(50, 3), Matrix::Ones(50, 3));
        VERIFY_NEAR(test.separability, 50, 10);
        QCOMPARE(test.pValue, 1.0);
    }

    void exemplarsCoverTheClustersThatNoKnownRowDoes()
    {
        // Three tight clusters, of 30, 20 and 10 rows.
        Matrix rows = 0.01 * Random(1).normal(60, 2);
        rows.middleRows(30, 20).col(0).array() += 1;
        rows.bottomRows(10).col(1).array() += 1;
        const auto clustersOf = [&](const Indices &known, Index count) {
            Indices clusters = chooseExemplars(rows, Vector::Ones(60), known, count).rows;
            for (Index &row : clusters)
                row = row < 30 ? 0 : row < 50 ? 1 : 2;
            return clusters;
        };
        QCOMPARE(clustersOf({}, 3), (Indices{0, 1, 2}));
        QCOMPARE(clustersOf({35}, 2), (Indices{0, 2}));
        QCOMPARE(clustersOf({0}, 99).size(), 59U);
    }

    void wilsonsIntervalHasItsTextbookValues()
    {
        QCOMPARE(formatRange(proportionOf(100, 5)), "100 % (57 to 100)");
        QCOMPARE(formatRange(proportionOf(50, 100)), "50 % (40 to 60)");
    }
};

SHIFTLAB_TEST(AnalysisTest)
#include "AnalysisTest.moc"
