#include "core/base/Random.h"
#include "core/base/Threads.h"
#include "core/data/Preprocessing.h"
#include "core/linalg/Clusters.h"
#include "core/linalg/CovarianceOperator.h"
#include "core/linalg/Lanczos.h"
#include "core/linalg/Neighbours.h"
#include "core/linalg/Products.h"
#include "core/linalg/RoughMap.h"
#include "core/linalg/Statistics.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class LinalgTest : public QObject
{
    Q_OBJECT

    static MatrixOf<Index> nearestByBruteForce(const Matrix &references, const Matrix &queries,
                                               Index count)
    {
        MatrixOf<Index> nearest(queries.rows(), count);
        for (Index q = 0; q < queries.rows(); ++q) {
            std::vector<std::pair<double, Index>> all(references.rows());
            for (Index r = 0; r < references.rows(); ++r) {
                int exponent = 0; // Distances that agree in 32 bits are a tie.
                const double fraction =
                    std::frexp((references.row(r) - queries.row(q)).squaredNorm(), &exponent);
                all[r] = {std::ldexp(std::round(std::ldexp(fraction, 32)), exponent - 32), r};
            }
            std::ranges::sort(all);
            for (Index k = 0; k < count; ++k)
                nearest(q, k) = all[k].second;
        }
        return nearest;
    }

private Q_SLOTS:
    void theSearchInCellsAnswersEachQueryByItself()
    {
        const Matrix references = Random(1).normal(12'000, 6);
        const Matrix queries = Random(2).normal(400, 6);
        const Neighbours found = neighboursInCells(references, queries, 5);
        const Neighbours exact = nearestNeighbours(references, queries, 5);
        QCOMPARE_GE((found.indices.array() == exact.indices.array()).count(), 1980);
        QVERIFY(neighboursInCells(references, queries.row(7), 5).indices == found.indices.row(7));
        // More than its cells hold.
        QVERIFY(neighboursInCells(references, queries.row(7), 9000).indices
                == nearestNeighbours(references, queries.row(7), 9000).indices);
    }

    void decompositionsRebuildTheirMatrix()
    {
        const Matrix x = Random(1).normal(30, 7);
        const Matrix a = columnProducts(x);
        const SymmetricEigen eigen = symmetricEigen(a);
        QCOMPARE_LE(largestGap(eigen.withValues(eigen.values), x.transpose() * x), 1e-11);
        QVERIFY(std::ranges::is_sorted(eigen.values, std::greater()));

        const Cholesky cholesky(a);
        QCOMPARE_LE(largestGap(a * cholesky.solve(x.transpose()), x.transpose()), 1e-11);
        QCOMPARE_LE(largestGap(a * cholesky.inverse(), Matrix::Identity(7, 7)), 1e-12);
        VERIFY_NEAR(cholesky.logDeterminant(), eigen.values.array().log().sum(), 1e-11);
        for (const Matrix &shape : {x, Matrix(x.transpose())}) {
            const auto [left, values, right] = singularValues(shape);
            QCOMPARE_LE(largestGap(left * values.asDiagonal() * right.transpose(), shape), 1e-12);
        }
    }

    void partialSolversAgreeWithTheFullOne()
    {
        // Full rank, rank 3, and one eigenvalue repeated throughout.
        for (const Matrix &a :
             {columnProducts(Random(2).normal(300, 120)), columnProducts(Random(3).normal(3, 120)),
              Matrix(Matrix::Identity(120, 120))}) {
            const auto times = [&](const Vector &v) -> Vector { return a * v; };
            for (const auto &[values, vectors] :
                 {lanczos(times, 120, 8, 1e-10), leadingEigen(a, 8)}) {
                QCOMPARE_LE(largestGap(values, eigenvalues(a).head(8)), 1e-7);
                QCOMPARE_LE(largestGap(a * vectors, vectors * values.asDiagonal()), 1e-6);
                QCOMPARE_LE(largestGap(columnProducts(vectors), Matrix::Identity(8, 8)), 1e-10);
            }
        }
    }

    void principalComponentsAreCappedAtTheRank()
    {
        Matrix twinColumns = Random(4).normal(40, 5);
        twinColumns.col(4) = twinColumns.col(0);
        for (const auto &[rows, rank] : {std::pair{Random(5).normal(3, 5), 2},
                                         {twinColumns, 4},
                                         {Matrix::Constant(6, 3, 0.1), 0}}) {
            const PrincipalComponents components = principalComponents(rows, 20);
            QCOMPARE(components.axes.values.size(), rank);
            QCOMPARE_LE(
                largestGap(components.axes.withValues(components.axes.values), covariance(rows)),
                1e-12);
        }
    }

    void bothFormsOfTheCovarianceOperatorMultiplyAlike()
    {
        for (const Index rows : {5, 60}) {
            const Matrix x = Random(6).normal(rows, 20).array() + 100;
            const Matrix w = Random(7).normal(20, 3);
            QCOMPARE_LE(
                largestGap(CovarianceOperator(x, columnMoments(x)).times(w), covariance(x) * w),
                1e-5);
        }
    }

    void aSumOfCovariancesHasTheAxesOfItsMatrix()
    {
        for (const auto &[m, n] : {std::pair{20, 30}, {20, 400}, {70, 70}, {400, 500}}) {
            const Matrix x = Random(1).normal(m, 200);
            const Matrix y = 3 * Random(2).normal(n, 200);
            const RowVector v = Random(3).normal(1, 200);
            const Matrix expected = 2 * covariance(x) + 5 * covariance(y) + v.transpose() * v;
            const auto sum =
                CovarianceOperator::sum(2, {x, columnMoments(x)}, 5, {y, columnMoments(y)}, v);
            for (const Index count : {4, 200}) {
                const auto [values, vectors] = sum.axes(count);
                QCOMPARE(values.size(), std::min<Index>(count, m + n - 1));
                QCOMPARE_LE(largestGap(expected * vectors, vectors * values.asDiagonal()),
                            1e-5 * values[0]);
                QVERIFY(columnProducts(vectors).isIdentity(1e-5));
            }
        }
    }

    void quickComponentsAgreeAtAnyScale()
    {
        for (const auto &[rows, width] : {std::pair{150, 800}, {800, 150}}) {
            const Matrix plain = Random(4).normal(rows, width);
            Matrix oneLargeColumn = plain;
            oneLargeColumn.col(0) *= 1e4;
            for (const Matrix &x : {plain, oneLargeColumn, Matrix(1e60 * plain),
                                    Matrix(1e-60 * plain), Matrix(plain.array() + 1e7)}) {
                const Vector expected = principalComponents(x, 10).axes.values;
                const Vector found = quickComponents(x, 10, 0).axes.values;
                QCOMPARE(found.size(), 10);
                QVERIFY(found.cwiseQuotient(expected).isOnes(1e-5));
            }
        }
    }

    void aRoughMapIsCloseAtAnyScale()
    {
        for (const double unit : {1.0, 1e60, 1e-60}) {
            const Matrix x = unit * (Random(1).normal(900, 120).array() + 1e6);
            Transform map = Transform().shift(-columnMeans(x));
            map.then(StageKind::LowRank,
                     {share(Random(2).normal(120, 5)), share(Random(3).normal(1, 5))});
            map.project(Random(4).normal(120, 30) / unit);
            QVERIFY(roughly(map, x, {}).isApprox(map(x), 1e-6));
        }
    }

    void sumsDoNotDependOnTheThreads()
    {
        const Matrix x = Random(5).normal(9000, 3).array() + 1e6;
        const auto with = [&](int threads) {
            const ThreadBudget budget(threads);
            return columnMoments(x);
        };
        QVERIFY(with(1).mean == with(3).mean && with(1).scatter == with(3).scatter);
        const Matrix centred = x.rowwise() - x.colwise().mean();
        QCOMPARE_LE(largestGap(with(1).scatter, centred.colwise().squaredNorm()), 1e-6);
    }

    void clustersFollowLloydsIterations()
    {
        const Matrix rows = Random(6).normal(900, 3);
        Matrix centres = rows.topRows(40);
        for (int iteration = 0; iteration < 30; ++iteration) {
            const MatrixOf<Index> nearest = nearestByBruteForce(centres, rows, 1);
            centres = classMeans(rows, Labels(nearest.data(), nearest.data() + 900), 40);
        }
        QCOMPARE_LE(largestGap(clusterCentres(rows, rows.topRows(40), {}), centres), 1e-10);
    }

    void neighboursAreExactAtAnyScale()
    {
        const Matrix plain = Random(8).normal(1400, 6);
        Matrix farClusters = plain;
        farClusters.col(0).head(600).array() += 1e7;
        const Matrix ties = plain.array().round();
        for (const Matrix &rows :
             {plain, farClusters, ties, Matrix(1e60 * plain), Matrix(1e-60 * plain)}) {
            const Matrix queries = rows(Eigen::seqN(0, 40, 35), Eigen::placeholders::all);
            for (const Index count : {1, 4, 300, 1100}) {
                QVERIFY(nearestNeighbours(rows, queries, count).indices
                        == nearestByBruteForce(rows, queries, count));
            }
        }
    }

    void preprocessingSurvivesConstantColumnsAndZeroRows()
    {
        const Matrix counts{{1, 3, 0}, {0, 0, 0}, {2, 2, 0}, {9, 1, 0}};
        for (const Preprocessing preprocessing : allValues<Preprocessing>()) {
            const auto [rows, transform] = preprocess(counts, {0, 1, 2, 3}, preprocessing, {});
            QVERIFY(rows.col(2).isZero(0));
            QCOMPARE_LE(largestGap(transform(counts), rows), 0);
            VERIFY_CONTAINS(refusalOf([&] { transform.outputWidth(4); }),
                            transform.stages.size() > 1 ? "4 features" : "no InputError");
        }
        const Matrix shares{{0.25, 0.75}, {0.75, 0.25}};
        const Matrix standard{{-1, 1}, {1, -1}};
        QCOMPARE_LE(
            largestGap(
                preprocess(Matrix{{1, 3}, {30, 10}}, {0, 1}, Preprocessing::Histogram, {}).rows,
                standard),
            1e-15);
        QCOMPARE_LE(largestGap(preprocess(Matrix{{3, 4}}, {0}, Preprocessing::L2, {}).rows,
                               Matrix{{0.6, 0.8}}),
                    1e-15);
        QCOMPARE_LE(largestGap(Transform().then(StageKind::SquareRoot)(shares), shares.cwiseSqrt()),
                    0);
    }
};

SHIFTLAB_TEST(LinalgTest)
#include "LinalgTest.moc"
