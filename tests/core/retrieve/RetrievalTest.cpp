#include "core/kinds/retrieval/Retrieval.h"
#include "core/analysis/Latent.h"
#include "core/geometry/Spd.h"
#include "core/kinds/retrieval/SearchIndex.h"
#include "core/linalg/Products.h"
#include "core/linalg/Statistics.h"
#include "core/retrieve/PoolOverlap.h"
#include "core/retrieve/RetrievalMethods.h"
#include "core/run/EarlierRuns.h"
#include "core/run/Execute.h"
#include "core/session/SessionFile.h"
#include "tests/support/Blobs.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class RetrievalTest : public QObject
{
    Q_OBJECT

    static Rankings rankingsOf(const RunResult &run)
    {
        return run.outcomeAs<Retrieved>()->rankings;
    }

    static Matrix scoresOf(const Parameters &parameters, const Matrix &pool, const Matrix &images)
    {
        RunContext context;
        const RetrievalMethod &method = retrievalMethod(slemId);
        const Encoder encoder =
            method.fit({pool}, method.schema.resolve(parameters, ""), {context});
        const Codes codes = encode(encoder, {}, images, {context});
        return similarities(encoder, codes, codes);
    }

    /// Each image's w at length 1, from the normal equations of the objective in (w, c).
    static Matrix directSolve(const Matrix &pool, const Matrix &images, double lambda)
    {
        constexpr double theta = 0.7;
        const Index width = pool.cols();
        Matrix padded = Matrix::Ones(pool.rows(), width + 1);
        padded.leftCols(width) = pool;
        Matrix weights(images.rows(), width);
        for (Index i = 0; i < images.rows(); ++i) {
            RowVector x = RowVector::Ones(width + 1);
            x.head(width) = images.row(i);
            Matrix normal =
                columnProducts(padded) / double(pool.rows()) + theta * columnProducts(x);
            normal.diagonal().head(width).array() += lambda;
            const Matrix solution =
                Cholesky(normal).solve((theta * x - columnMeans(padded)).transpose());
            weights.row(i) = solution.col(0).head(width);
        }
        normaliseRows(weights);
        return weights;
    }

    static double kernelOf(KernelType type, const RowVector &x, const RowVector &y)
    {
        const std::array values{x.dot(y), x.dot(y) + 0.5 * x.dot(y) * x.dot(y),
                                std::exp(-0.5 * (x - y).squaredNorm()), x.cwiseMin(y).sum(),
                                (2 * x.array() * y.array() / (x + y).array()).sum()};
        return values.at(std::size_t(type));
    }

    static SharedDataset datasetOf(std::string name, Matrix features, const Strings &labels = {},
                                   Strings names = {})
    {
        Dataset dataset{.name = std::move(name),
                        .features = std::move(features),
                        .sampleNames = std::move(names)};
        if (!labels.empty())
            dataset.setLabels(labels);
        return shared(sealed(std::move(dataset)));
    }

    RunResult retrieve(const MethodChoice &method, const Matrix &pool,
                       const SharedDataset &database) const
    {
        RunContext context;
        const auto negatives = shared({.name = "pool", .features = pool});
        return execute({method, RetrievalTask{database->name, database->name, "pool"},
                        startingConditionsOf(Retrieval::info())},
                       Workspace({database, negatives}), context);
    }

    const Matrix m_pool = Random(1).normal(40, 6).cwiseAbs();
    const Matrix m_images = Random(2).normal(7, 6).cwiseAbs();
    const SharedDataset m_database =
        datasetOf("images", m_images, {"a", "a", "b", "b", "b", "c", "a"});

private Q_SLOTS:
    void linearFormEqualsADirectSolve()
    {
        for (const Index width : {6, 200}) { // The second is wider than the pool is long.
            const Matrix pool = Random(1).normal(40, width);
            const Matrix images = Random(2).normal(7, width);
            const Matrix once = directSolve(pool, images, 0.05);
            for (const char *factorisation : {"auto", "full", "incomplete", "pca"}) {
                const Parameters set{
                    {"kernel", "linear"}, {"lambda", "0.05"}, {"factorisation", factorisation}};
                QCOMPARE_LT(largestGap(scoresOf(set, pool, images), rowProducts(once)), 1e-9);
            }
            const Matrix twice = directSolve(directSolve(pool, pool, 0.05), once, 0.05);
            const Parameters set{{"kernel", "linear"}, {"lambda", "0.05"}, {"rounds", "2"}};
            QCOMPARE_LT(largestGap(scoresOf(set, pool, images), rowProducts(twice)), 1e-9);
        }
    }

    void kernelFormEqualsADirectSolve()
    {
        Matrix all(47, 6);
        all << m_pool, m_images;
        for (const KernelType type : allValues<KernelType>()) {
            // Explicit features whose products are the kernel, on pool and images together.
            const SymmetricEigen eigen = symmetricEigen(Matrix::NullaryExpr(
                47, 47, [&](Index i, Index j) { return kernelOf(type, all.row(i), all.row(j)); }));
            const Matrix lifted = eigen.vectors * eigen.values.cwiseMax(0).cwiseSqrt().asDiagonal();
            const Matrix expected =
                rowProducts(directSolve(lifted.topRows(40), lifted.bottomRows(7), 0.01));
            for (const char *factorisation : {"full", "incomplete", "pca"}) {
                const Parameters set{{"kernel", nameOf(type)},
                                     {"lambda", "0.01"},
                                     {"gamma", "0.5"},
                                     {"factorisation", factorisation}};
                QCOMPARE_LT(largestGap(scoresOf(set, m_pool, m_images), expected), 1e-6);
            }
        }
    }

    void incompleteCholeskyConvergesToFullRank()
    {
        const Matrix pool = Random(3).normal(200, 3);
        const Matrix images = Random(4).normal(10, 3);
        Parameters set{{"lambda", "0.01"}, {"gamma", "0.1"}, {"rank", "0"}};
        const Matrix full = scoresOf(set, pool, images);
        set["factorisation"] = "incomplete";
        double gap = 2;
        for (const int rank : {4, 16, 64, 200}) {
            set["rank"] = std::to_string(rank);
            const double previous =
                std::exchange(gap, largestGap(scoresOf(set, pool, images), full));
            QCOMPARE_LT(gap, previous);
        }
        QCOMPARE_LT(gap, 1e-7);
    }

    void exemplarSvmMinimisesTheHingeObjective()
    {
        const RowVector x = m_images.row(0);
        // It is piecewise linear in the bias, so the best one is at a kink.
        const auto objective = [&](const RowVector &w) {
            const Eigen::ArrayXd margins = m_pool * w.transpose();
            const auto lossAt = [&](double bias) {
                return std::max(0.0, 1 - w.dot(x) - bias) + (1 + margins + bias).max(0).mean();
            };
            return std::min(lossAt(1 - w.dot(x)), (-1 - margins).unaryExpr(lossAt).minCoeff())
                   + 0.05 * w.squaredNorm();
        };
        const RowVector w = ExemplarSvm{share(m_pool), 0.05}.weights(x);
        Random random(5);
        for (int i = 0; i < 500; ++i)
            QCOMPARE_GT(objective(w + 0.02 * random.normal(1, 6)), objective(w) - 1e-4);
    }

    void averagePrecisionDropsJunkAndTheQuery()
    {
        const std::vector scores{1.0, 0.9, 0.8, 0.8, 0.7, 0.6};
        const Judgement judgement{0, std::make_shared<Indices>(Indices{0, 3, 5}), {1}};
        const Indices positions = hitPositions(scores, judgement);
        QCOMPARE(positions, Indices({1, 3})); // Row 2 wins its tie with row 3.
        VERIFY_NEAR(averagePrecision(positions), ((0 + 0.5) / 2 + (1.0 / 3 + 0.5) / 2) / 2, 1e-15);
        QCOMPARE(hitsWithin(positions, 3), 1);
        QCOMPARE(topRows(scores, 3, 0), Indices({1, 2, 3}));
    }

    void fileNamesGiveRelevance()
    {
        const auto relevance = [&](const Strings &names) {
            const SharedDataset named = datasetOf("named", m_images.topRows(3), {}, names);
            return relevanceOf(*named, *named, RelevanceSource::Automatic);
        };
        const Relevance holidays = relevance({"jpg/100000.JPG", "100001.jpg", "100100.jpg"});
        QCOMPARE(holidays.queries, Indices({0, 2}));
        QCOMPARE(*holidays.judgements[0].relevant, Indices({0, 1}));
        const Relevance ukbench =
            relevance({"ukbench00003.jpg", "ukbench00004.jpg", "ukbench00007.jpg"});
        QCOMPARE(*ukbench.judgements[2].relevant, Indices({1, 2}));
        QVERIFY(!relevance({"100000.jpg", "100001.jpg", "100057.jpg"}).judgements[0].relevant);
    }

    void aQueryInAnotherFileStillSkipsItself()
    {
        const SharedDataset queries = datasetOf("queries", m_images.middleRows(3, 1), {"b"});
        const Relevance relevance = relevanceOf(*m_database, *queries, RelevanceSource::Automatic);
        QCOMPARE(relevance.judgements[0].itself, 3);
        QCOMPARE(*relevance.judgements[0].relevant, Indices({2, 3, 4}));
    }

    void aGroundTruthFileGivesOkAndJunk()
    {
        SKIP_WITHOUT_DATA();
        const Path file = dataPath("formats/gnd_oxford5k.mat");
        const SharedDataset oxford = datasetOf("oxford", Random(1).normal(5062, 2));
        const Relevance relevance = relevanceFromFile(*oxford, *oxford, file);
        QCOMPARE(relevance.queries.size(), 55);
        QCOMPARE(relevance.queries[0], 11);
        QCOMPARE(relevancyOf(relevance.judgements[0], 4333), Relevancy::Hit);
        QVERIFY(!relevance.judgements[0].junk.empty());
        VERIFY_CONTAINS(refusalOf([&] { relevanceFromFile(*m_database, *m_database, file); }),
                        "5062 images");
    }

    void badPoolsAreAnsweredOrRefused()
    {
        const auto outcome = [&](const Parameters &set, const Matrix &pool) {
            const RunResult run = retrieve({"slem", set}, pool, m_database);
            return run.status == RunStatus::Done && rankingsOf(run).scores->allFinite()
                       ? "done: " + joined(run.log.notes)
                       : run.message;
        };
        VERIFY_CONTAINS(outcome({}, Matrix(0, 6)), "needs at least 2");
        VERIFY_CONTAINS(outcome({}, Matrix::Ones(5, 6)), "all alike");
        VERIFY_CONTAINS(outcome({}, Matrix::Ones(5, 7)), "the same features");
        VERIFY_CONTAINS(outcome({{"rank", "500"}}, m_pool), "the pool has rank 40, not 500");
        VERIFY_CONTAINS(outcome({}, m_pool), "for want of a relevant image: 1 of 7");
        VERIFY_CONTAINS(outcome({{"kernel", "chi-squared"}}, -m_pool), "negative value");
        VERIFY_CONTAINS(outcome({{"rank", "0"}}, Random(1).normal(50000, 6)), "too large for full");
        const Parameters set{{"lambda", "0.01"}, {"gamma", "0.5"}};
        QCOMPARE_LT(largestGap(scoresOf(set, m_pool.replicate(2, 1), m_images),
                               scoresOf(set, m_pool, m_images)),
                    1e-8);
    }

    void aPoolOfTheSearchedClassesDoesNoHarm()
    {
        const SharedDataset database = shared(loadFile(fixture("cases/pool/db.npz")));
        const Matrix pool = loadFile(fixture("cases/pool/pool.npz")).features;
        const auto mapOf = [&](const MethodChoice &method) {
            return scoreOf(retrieve(method, pool, database).scores, mapScore).value();
        };
        const double cosine = mapOf({"cosine"});
        for (const char *kernel : {"gaussian", "polynomial", "linear"})
            QCOMPARE_GE(mapOf({"slem", {{"kernel", kernel}}}), cosine - 2);
        QCOMPARE_GE(mapOf({"esvm"}), cosine - 2);
        QCOMPARE_LT(mapOf({"slem", {{"lambda", "0.002"}, {"scale", "yes"}}}), cosine - 30);

        VERIFY_CONTAINS(joined(retrieve({"slem"}, pool, database).log.notes), "raised 1000-fold");
    }

    void onlyAPoolOfTheSameThingsOverlaps()
    {
        const auto blobs = [](int classes, double shift, std::uint64_t seed) {
            return Blobs{"", classes, 20, 200, shift, seed}.make().features;
        };
        const Matrix database = blobs(10, 0, 1);
        QCOMPARE(poolOverlap(blobs(10, 0, 2), database, {}, {}), 1);
        QCOMPARE(poolOverlap(blobs(10, 2, 2), database, {}, {}), 1); // From a shifted domain.
        QCOMPARE(poolOverlap(blobs(11, 0, 2), database, {}, {}), 0); // Of other classes.
    }

    void whiteningKeepsEveryDirection()
    {
        for (const Index width : {6, 300}) { // The second is wider than the pool is long.
            Matrix pool = Random(1).normal(40, width);
            Matrix images = Random(2).normal(7, width);
            const RunResult run = retrieve({"whitening"}, pool, datasetOf("images", images));
            normaliseRows(pool);
            normaliseRows(images);
            Matrix ridged = covariance(pool);
            ridged.diagonal().array() += ridged.trace() / double(std::min<Index>(width, 39));
            images = Matrix(images.rowwise() - columnMeans(pool)) * spdPower(ridged, -0.5);
            normaliseRows(images);
            const Matrix &codes = *run.outcomeAs<Retrieved>()->index.database.rows;
            QCOMPARE_LT(largestGap(rowProducts(codes), rowProducts(images)), 1e-9);
        }
    }

    void expansionEqualsSumsOfCodes()
    {
        // Each row of `codes`, plus its two nearest others among `among`, at a total weight of 1.
        const auto expanded = [](const Matrix &codes, const Matrix &among) {
            const Matrix products = codes * among.transpose();
            Matrix sums = codes;
            for (Index i = 0; i < codes.rows(); ++i) {
                double total = 1;
                for (const Index j :
                     topRows(std::span(products.row(i).data(), among.rows()), 2, i)) {
                    const double weight = std::pow(std::max(products(i, j), 0.0), 2);
                    sums.row(i) += weight * among.row(j);
                    total += weight;
                }
                sums.row(i) /= total;
            }
            return sums;
        };
        for (const RetrievalMethod &method : retrievalMethods()) {
            // Explicit codes with the method's similarities, which a kernel does not give.
            const SearchIndex plain =
                retrieve({method.id}, m_pool, m_database).outcomeAs<Retrieved>()->index;
            const Matrix codes = spdPower(
                symmetrised(similarities(plain.encoder, plain.database, plain.database)), 0.5);
            Matrix database = expanded(codes, codes);
            normaliseRows(database);
            const Matrix expected = expanded(codes, database) * database.transpose();

            const Rankings rankings =
                rankingsOf(retrieve({method.id, {{"preset", "expanded"}}}, m_pool, m_database));
            for (Index query = 0; query < rankings.size(); ++query) {
                QCOMPARE(rankings.resultsOf(query).size(), 6U);
                for (const auto &result : rankings.resultsOf(query))
                    VERIFY_NEAR(result.score, expected(query, result.row), 1e-7);
            }
            for (const Index size : {1, 2}) { // Fewer images than neighbours are asked for.
                const RunResult run = retrieve({method.id, {{"preset", "expanded"}}}, m_pool,
                                               datasetOf("few", m_images.topRows(size)));
                QVERIFY2(run.status == RunStatus::Done, run.message.c_str());
            }
        }
    }

    void everyMethodSearchesFromASavedSession()
    {
        Matrix images = m_images;
        images.row(5) = images.row(1);
        images.row(6).setZero();
        const SharedDataset database = datasetOf("images", images);
        const ScratchFolder folder;
        for (const MethodChoice &method :
             std::vector<MethodChoice>{{"cosine"},
                                       {"whitening"},
                                       {"esvm"},
                                       {"slem"},
                                       {"slem", {{"rounds", "2"}, {"rank", "9"}}},
                                       {"slem", {{"kernel", "linear"}}},
                                       {"slem", {{"factorisation", "pca"}}}}) {
            const auto run = std::make_shared<const RunResult>(retrieve(method, m_pool, database));
            QVERIFY2(run->status == RunStatus::Done, run->message.c_str());
            QVERIFY(!run->scores.contains(mapScore));
            saveSession({.runs = {run}}, folder / "saved");
            const SharedRun saved = loadSession(folder / "saved").runs.front();
            RunContext context;
            const Rankings found =
                saved->outcomeAs<Retrieved>()->index.search(images.row(1), 7, context);
            QCOMPARE(Matrix(found.rows->leftCols(2)), Matrix({{1, 5}}));
            QCOMPARE_LT(largestGap(found.scores->rightCols(6),
                                   rankingsOf(*saved).scores->block(1, 0, 1, 6)),
                        1e-9);
            const Space space{
                .spec = saved->spec, .run = saved, .sources = {database}, .target = database};
            QCOMPARE(space.rows().rows.rows(), 7);
        }
    }

    void aSavedIndexKeepsItsExpansion()
    {
        const auto run = std::make_shared<const RunResult>(
            retrieve({"slem", {{"preset", "expanded"}}}, m_pool, m_database));
        const ScratchFolder folder;
        saveSession({.runs = {run}}, folder / "saved");
        const auto scoresBy = [&](const SharedRun &each) -> Matrix {
            RunContext context;
            return *each->outcomeAs<Retrieved>()->index.search(m_pool, 7, context).scores;
        };
        QCOMPARE(scoresBy(loadSession(folder / "saved").runs.front()), scoresBy(run));
    }

    void anAdaptationRunEmbedsBothDomains()
    {
        const std::vector<SharedDataset> domains = blobDomains();
        RunResult adapted = runMethod({"coral"}, domains);
        adapted.id = 4;
        const std::vector runs{std::make_shared<const RunResult>(adapted)};
        const Workspace workspace(domains);
        RunSpec spec{{"cosine"},
                     RetrievalTask{"source", "target"},
                     {Preprocessing::None, RetrievalSettings{.adaptationRun = 4}}};
        lendEarlierRun(spec, runs, workspace);
        RunContext context;
        const Rankings rankings = rankingsOf(execute(spec, workspace, context));
        Matrix source = adapted.classified()->sourceMapping.embed(domains[0]->features);
        normaliseRows(source);
        const RowVector query =
            adapted.model()->input.embed(domains[1]->features).row(0).normalized();
        VERIFY_NEAR((*rankings.scores)(0, 0), (source * query.transpose()).maxCoeff(), 1e-12);
        *earlierRunId(spec) = 5;
        VERIFY_CONTAINS(refusalOf([&] { lendEarlierRun(spec, runs, workspace); }), "no finished");
    }
};

SHIFTLAB_TEST(RetrievalTest)
#include "RetrievalTest.moc"
