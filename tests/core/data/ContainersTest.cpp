#include "core/data/CellText.h"
#include "tests/support/DataFiles.h"

using namespace shiftlab;
using namespace shiftlab::testing;

class ContainersTest : public QObject
{
    Q_OBJECT

    ScratchFolder m_scratch;
    const Matrix m_expected{{1, 0, 6}, {4, 0, 12}, {7, 0, 18}, {10, 0, 24}};

    static Dataset load(const char *name, const Parameters &options = {})
    {
        return loadFile(fixture("containers") / name, options);
    }

private Q_SLOTS:
    void eachHoldsTheSameMatrix()
    {
        for (const char *name :
             {"csr.npz", "csc.npz", "coo.npz", "dense.h5ad", "sparse.h5ad", "named.npz",
              "embeddings.safetensors", "vectors.parquet", "class-cells.mat"})
            QVERIFY2(largestGap(load(name).features, m_expected) == 0, name);
    }

    void annDataDescribesItsRowsAndColumns()
    {
        for (const char *name : {"dense.h5ad", "sparse.h5ad"}) {
            const Dataset dataset = load(name);
            QCOMPARE(classesOf(dataset), "T B T ");
            QCOMPARE(joined(dataset.sampleNames), "p, q, r, s");
            QCOMPARE(joined(columnNames(dataset.columns)), "g1, g2, g3");
        }
        const Dataset part = load(
            "dense.h5ad",
            {{"features", "X_pca"}, {"labels", "reads"}, {"domains", "site"}, {"domain", "v"}});
        QCOMPARE(largestGap(part.features, Matrix{{4, 12}, {10, 24}}), 0);
        QCOMPARE(classesOf(part), " 7");
        QCOMPARE(part.fileRows, (Indices{1, 3}));
    }

    void aRecordedBackboneIsKept()
    {
        for (const char *name : {"embeddings.safetensors", "vectors.parquet"}) {
            QCOMPARE(load(name).representation, "dinov2-small");
            QCOMPARE(classesOf(load(name)), "3 7 3 9");
        }
        QCOMPARE(load("dense.h5ad").representation, "scvi");
        QCOMPARE(
            loadFile(m_scratch.write("f.csv", "w,backbone\n0.5,hog\n1.5,hog\n")).representation,
            "hog");
    }

    void namesAndWeightsAreNoLabels()
    {
        const Dataset dataset = load("named.npz");
        QVERIFY(!dataset.hasLabels());
        QCOMPARE(joined(columnNames(dataset.columns)), "g1, g2, g3");
    }

    void nestedCellsAreClassesOfSamples()
    {
        QCOMPARE(classesOf(load("class-cells.mat")), "1 1 1 2");
        const Dataset dataset = load("nest40.mat");
        QCOMPARE(dataset.width(), 32);
        QCOMPARE(dataset.classSizes(), (Indices{40, 40, 40}));
    }

    void orangesShortHeaderIsRead()
    {
        const Dataset dataset = loadFile(m_scratch.write(
            "short.tab", "mS#who\tD#zip\ti#skip\tcD#kind\np\t10\t1\t0\nq\t20\t2\t1\n"));
        QCOMPARE(contentOf(dataset), "zip category: 10|20");
        QCOMPARE(classesOf(dataset) + joined(dataset.sampleNames), "0 1p, q");
    }

    void whatIsNotUnderstoodIsRefused()
    {
        VERIFY_CONTAINS(whyRefused(fixture("containers/dia.npz")), "other than SciPy's csr");
        VERIFY_CONTAINS(whyRefused(fixture("containers/ragged.parquet")), "differ in length");
        // The footer's count of rows, as Thrift writes it, goes from 4 to 3.
        std::string understated = readFile(fixture("tables/plain.parquet"));
        understated.replace(understated.rfind("\x16\x08\x19\x1c"), 2, "\x16\x06");
        VERIFY_CONTAINS(whyRefused(m_scratch.write("understated.parquet", understated)), "damaged");
        VERIFY_CONTAINS(whyRefused(fixture("tables/two-tables.xlsx")), "the sheets Day, Night");
        VERIFY_CONTAINS(whyRefused(fixture("tables/uncomputed.xlsx")), "A2 has a formula");
    }

    void aFileThatIsCutShortIsRefused()
    {
        for (const char *name :
             {"tables/pandas.tsv.gz", "tables/openpyxl.xlsx", "tables/plain.parquet",
              "containers/csr.npz", "containers/dense.h5ad", "containers/embeddings.safetensors"}) {
            const std::string bytes = readFile(fixture(name));
            for (const std::size_t size : {3UZ, bytes.size() / 2, bytes.size() - 1}) {
                const Path cut =
                    m_scratch.write(Path(name).filename().string(), bytes.substr(0, size));
                QVERIFY2(whyRefused(cut) != "no InputError", name);
            }
        }
    }
};

SHIFTLAB_TEST(ContainersTest)
#include "ContainersTest.moc"
