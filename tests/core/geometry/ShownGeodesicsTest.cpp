#include "core/analysis/CovarianceShift.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

/// The geodesics that the Paths page draws.
class ShownGeodesicsTest : public QObject
{
    Q_OBJECT

    enum Geodesic : std::size_t { Euclidean, LogEuclidean, AffineInvariant, BuresWasserstein };

    static double logDeterminant(const Eigen::Matrix3d &point, Index size)
    {
        return Cholesky(point.topLeftCorner(size, size)).logDeterminant();
    }

private Q_SLOTS:
    void volumesObeyTheDeterminantLaws()
    {
        // Both covariances are far from full rank, and each spans directions that the other lacks.
        const ShownGeodesics shown =
            CovarianceShift({Random(1).normal(45, 200), 30}, 0.01).geodesics({});
        for (const double t : {0.1, 0.25, 0.5, 0.9}) {
            for (const Index size : {2, 3}) { // The cone, and the ellipsoids.
                const auto excess = [&](Geodesic geodesic) {
                    const auto at = [&](double s) {
                        return logDeterminant(shown.pointAt(geodesic, s, size), size);
                    };
                    return at(t) - std::lerp(at(0), at(1), t);
                };
                VERIFY_NEAR(excess(LogEuclidean), 0, 1e-9);
                VERIFY_NEAR(excess(AffineInvariant), 0, 1e-9);
                QCOMPARE_GT(excess(BuresWasserstein), 0.1);
                QCOMPARE_GT(excess(Euclidean), excess(BuresWasserstein));
            }
            const double geometric = std::pow(shown.volumeAt(Euclidean, 1), t);
            VERIFY_NEAR(shown.volumeAt(AffineInvariant, t) / geometric, 1, 1e-9);
            QCOMPARE_GT(shown.volumeAt(Euclidean, t), geometric);
        }
        QCOMPARE_GT(shown.volumeAt(Euclidean, 0.5), std::max(1.0, shown.volumeAt(Euclidean, 1)));
    }

    void theAxesAreThoseWhereTheDomainsDiffer()
    {
        const auto diagonal = [](const Vector &variances) {
            return Matrix(variances.asDiagonal());
        };
        const CovariancePair pair{.source = diagonal(Vector{{100, 90, 9, 8, 7, 1}}),
                                  .target = diagonal(Vector{{100, 90, 1, 1, 1, 4}})};
        const ShownGeodesics shown = CovarianceShift(pair, 0).geodesics({});
        QCOMPARE_LE(largestGap(shown.source, diagonal(Vector{{9, 1, 8}})), 1e-9);
        QCOMPARE_LE(largestGap(shown.target, diagonal(Vector{{1, 4, 1}})), 1e-9);
    }

    void equalAndNarrowDomainsHavePaths()
    {
        for (const Index width : {1, 2, 5}) {
            const Matrix rows = Random(1).normal(20, width).replicate(2, 1);
            const ShownGeodesics shown = CovarianceShift({rows, 20}, 0.01).geodesics({});
            for (std::size_t geodesic = 0; geodesic < geodesicMetrics.size(); ++geodesic) {
                VERIFY_NEAR(shown.volumeAt(geodesic, 0.5), 1, 1e-9);
                QVERIFY(shown.pointAt(geodesic, 0.5, 2).isApprox(shown.pointAt(Euclidean, 0, 2)));
            }
        }
    }
};

SHIFTLAB_TEST(ShownGeodesicsTest)
#include "ShownGeodesicsTest.moc"
