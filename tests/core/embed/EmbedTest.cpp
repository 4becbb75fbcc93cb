#include "core/analysis/Confusion.h"
#include "core/analysis/CovarianceShift.h"
#include "core/analysis/DomainMap.h"
#include "core/analysis/EmbeddingPanel.h"
#include "core/base/Threads.h"
#include "core/embed/Alignment.h"
#include "core/embed/NeighbourGraph.h"
#include "core/embed/Repulsion.h"
#include "core/geometry/Spd.h"
#include "core/linalg/Statistics.h"
#include "tests/support/Blobs.h"
#include "tests/support/CommandLine.h"
#include "tests/support/Testing.h"

using namespace shiftlab;
using namespace shiftlab::testing;

namespace {

/// Row i is in cluster i % 5.
Matrix clusters(Index size, Index width)
{
    Random random(1);
    const Matrix centres = 4 * random.normal(5, width);
    Matrix rows = random.normal(size, width);
    for (Index row = 0; row < size; ++row)
        rows.row(row) += centres.row(row % 5);
    return rows;
}

Space spaceOf(const std::string &method, const std::vector<SharedDataset> &datasets,
              const Conditions &conditions = {})
{
    const auto run = std::make_shared<RunResult>(runMethod({method}, datasets, conditions));
    return {.spec = run->spec, .run = run, .sources = {datasets[0]}, .target = datasets[1]};
}

} // namespace

class EmbedTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyProjectionKeepsClustersApart()
    {
        const Matrix rows = clusters(400, 20);
        for (const ProjectionKind kind : allValues<ProjectionKind>()) {
            for (const int dimensions : {2, 3}) {
                const Matrix points = project(rows, {kind, dimensions}).coordinates;
                QCOMPARE(points.cols(), dimensions);
                const auto nearest = nearestNeighbours(points, points, 2).indices;
                const auto strays = std::ranges::count_if(
                    nearest.rowwise(), [](const auto &pair) { return pair[0] % 5 != pair[1] % 5; });
                QCOMPARE_LE(strays, kind == ProjectionKind::Pca ? 40 : 0);
            }
        }
    }

    void theSeedAloneDecidesTheResult()
    {
        const Matrix rows = clusters(300, 8);
        for (const ProjectionKind kind : {ProjectionKind::Tsne, ProjectionKind::Umap}) {
            const auto pointsFor = [&](int seed, int threads) {
                const ThreadBudget budget(threads);
                return project(rows, {.kind = kind, .seed = seed}).coordinates;
            };
            QCOMPARE(largestGap(pointsFor(3, 1), pointsFor(3, 2)), 0);
            QCOMPARE_GT(largestGap(pointsFor(3, 1), pointsFor(4, 1)), 0.01);
        }
    }

    void framesArriveUntilItIsCancelled()
    {
        for (const ProjectionKind kind : {ProjectionKind::Tsne, ProjectionKind::Umap}) {
            std::stop_source stop;
            double reached = 0;
            const FrameSink sink = [&](const Matrix &, double fraction) {
                reached = fraction;
                if (fraction >= 0.2)
                    stop.request_stop();
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled,
                                     project(clusters(100, 4), {kind}, stop.get_token(), sink));
            VERIFY_NEAR(reached, 0.2, 0.03);
        }
    }

    void degenerateRowsGiveFinitePoints()
    {
        const Matrix line = Vector::LinSpaced(40, 0, 1) * RowVector::Ones(6);
        const Matrix copies = clusters(2, 3).replicate(60, 1);
        for (const Matrix &rows : {clusters(1, 4), clusters(3, 5), clusters(6, 1), line, copies,
                                   Matrix(Matrix::Ones(30, 4)), Matrix(1e100 * clusters(20, 3))}) {
            for (const ProjectionKind kind : allValues<ProjectionKind>()) {
                const Matrix points = fittedToView(project(rows, {kind, 3}).coordinates);
                QCOMPARE(points.rows(), rows.rows());
                QVERIFY(points.allFinite());
            }
        }
        VERIFY_NEAR(*project(line, {}).varianceShare, 1, 1e-12);
    }

    void theTreeMatchesTheExactRepulsion()
    {
        const Eigen::ArrayX3f points = (3 * clusters(1500, 3)).cast<float>();
        Matrix exact(points.rows(), 3);
        double total = 0;
        for (Index i = 0; i < points.rows(); ++i) {
            const Eigen::ArrayX3d gaps = -(points.rowwise() - points.row(i)).cast<double>();
            const Eigen::ArrayXd q = 1 / (1 + gaps.square().rowwise().sum());
            exact.row(i) = (gaps.colwise() * q.square()).colwise().sum();
            total += q.sum() - 1;
        }
        const Matrix found = Repulsion()(points).cast<double>();
        QCOMPARE_LE((found * total - exact).norm(), 0.02 * exact.norm());
    }

    void theApproximateSearchFindsMostNeighbours()
    {
        const Matrix rows = clusters(13000, 6);
        const auto found = otherNeighbours(rows, 10).indices;
        const auto exact = nearestNeighbours(rows, rows.topRows(300), 11).indices;
        QCOMPARE_GE((found.topRows(300).array() == exact.rightCols(10).array()).count(), 2900);
    }

    void alignmentUndoesATurnAndDistancesPlacePoints()
    {
        Matrix points = clusters(30, 2);
        points.rowwise() -= columnMeans(points);
        const Matrix turn = polarFactor(Random(2).normal(2, 2));
        QCOMPARE_LE(largestGap(alignedTo(points * turn, points), points), 1e-10);

        Matrix distances(30, 30);
        for (Index i = 0; i < 30; ++i)
            distances.col(i) = (points.rowwise() - points.row(i)).rowwise().norm();
        const Placement placement = placeByDistance(distances, 2);
        QCOMPARE_LE(largestGap(alignedTo(placement.coordinates, points), points), 1e-8);
        VERIFY_NEAR(placement.varianceShare, 1, 1e-10);
    }

    void wideCovariancesMatchTheWholeSpace()
    {
        for (const Index width : {6, 50}) {
            LatentRows rows{Random(1).normal(25, width), 15};
            rows.rows.bottomRows(10) *= 2;
            const CovarianceShift shift(rows, 0.01);
            const DomainGap whole = domainGap(rows.source(), rows.target(), 0.01);
            for (const SpdMetric metric : allValues<SpdMetric>())
                VERIFY_NEAR(shift.gap().distances[metric], whole.distances[metric], 1e-7);
            QCOMPARE(shift.gap().ranks, whole.ranks);

            const Matrix a = withRidge(covariance(rows.source()), 0.01);
            const Matrix b = withRidge(covariance(rows.target()), 0.01);
            const ShownGeodesics shown = shift.geodesics({});
            for (std::size_t g = 0; g < geodesicMetrics.size(); ++g) {
                const Matrix point = SpdGeodesic(geodesicMetrics[g], a, b).pointAt(shown.stops[9]);
                VERIFY_NEAR(shown.logDeterminants(9, g), Cholesky(point).logDeterminant(), 1e-7);
            }
        }
        VERIFY_CONTAINS(refusalOf([] { CovarianceShift({clusters(4, 3), 3}, 0.01).gap(); }),
                        "the target has no two different samples");
    }

    void trainingEndsAtTheLatentCovariances()
    {
        const Space space = spaceOf("ils", blobDomains());
        const ShownGeodesics shown =
            CovarianceShift(space.rows(), 0.01).geodesics(space.run->log.path);
        const Eigen::Matrix3d source = shown.source;
        QCOMPARE_LE((shown.trainingBlock(shown.training.rows() - 1, 0) - source).norm(),
                    0.1 * source.norm());
    }

    void panelsAndConfusionAgreeWithTheScore()
    {
        const Space space =
            spaceOf("coral", blobDomains(), {.settings = AdaptationSettings{Protocol::Semi}});
        const EmbeddingPanel panel = embedSpace(space, {}, nullptr);
        const Confusion confusion(*space.run->classified());
        Index right = 0;
        Index scored = 0;
        for (Index point = 0; point < panel.size(); ++point) {
            right += Index(panel.isRight(point));
            scored += Index(panel.isScored(point));
        }
        QCOMPARE(scored, space.target->size() - 9);
        VERIFY_NEAR(100.0 * right / scored, *space.run->accuracy(), 1e-9);
        QCOMPARE(confusion.count(0, 0) + confusion.count(1, 1) + confusion.count(2, 2), right);
    }

    void theMapPutsAlikeDomainsTogether()
    {
        const DomainMap map = mapDomains({shared(Blobs{.name = "a"}.make()),
                                          shared(Blobs{.name = "near", .seed = 2}.make()),
                                          shared(Blobs{.name = "far", .shift = 4}.make())},
                                         {});
        QCOMPARE(map.coordinates.rows(), 3 + 9);
        QCOMPARE_LT(map.distances(0, 1), map.distances(0, 2));
    }

    void theCommandWritesAPointForEachRow()
    {
        const ScratchFolder folder;
        const std::string out = folder / "points.csv";
        const CommandResult done = runCli({"embed", "example:printed", "example:sketched", "--out",
                                           out, "--dimensions", "3", "--json"});
        QCOMPARE(done.status, 0);
        const std::string csv = readFile(out);
        QVERIFY(csv.starts_with("dataset,row,class,x,y,z"));
        QCOMPARE(std::ranges::count(csv, '\n'), done.json()["samples"].get<int>() + 1);
        const CommandResult refused =
            runCli({"embed", "example:printed", "--out", out, "--dimensions", "4"});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.errors, "dimensions");
    }
};

SHIFTLAB_TEST(EmbedTest)
#include "EmbedTest.moc"
