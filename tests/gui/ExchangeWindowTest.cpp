#include "core/session/SessionFile.h"
#include "tests/gui/WindowDriver.h"
#include "tests/support/Blobs.h"
#include "widgets/panels/OfferBar.h"

#include <QLabel>
#include <QPlainTextEdit>

using namespace shiftlab;
using namespace shiftlab::testing;

/// Taking a run out of the window, and bringing one in.
class ExchangeWindowTest : public QObject, WindowDriver
{
    Q_OBJECT

    void exportAs(const char *content, const char *name)
    {
        trigger("export-run");
        QTRY_VERIFY(inDialog<QAbstractButton>(content));
        inDialog<QAbstractButton>(content)->click();
        m_notice = inDialog<QLabel>("notice")->text().toStdString();
        m_python = inDialog<QPlainTextEdit>("python")->toPlainText().toStdString();
        chooseFileNext(m_folder / name);
        inDialog<QAbstractButton>("export")->click();
        settle();
        QCOMPARE(problem(), "");
        QVERIFY(exists(m_folder / name));
    }

    std::string m_notice;
    std::string m_python;

private Q_SLOTS:
    void init()
    {
        openWindow();
        for (const SharedDataset &dataset : blobDomains()) {
            const std::string name = dataset->name + ".csv";
            writeCsv(*dataset, m_folder / name);
            importFile(name.c_str());
        }
        tick({"sinkhorn"});
        trigger("run");
        settle();
    }

    void cleanup() { m_window.reset(); }

    void aRunGoesOutAndComesBack()
    {
        exportAs("model", "m.onnx");
        VERIFY_CONTAINS(m_notice, "holds 90 rows of your data");
        VERIFY_CONTAINS(m_python, "onnxruntime.InferenceSession");
        exportAs("features", "a.npz");
        VERIFY_CONTAINS(m_notice, "every row of source and target");
        exportAs("predictions", "p.csv");

        trigger("add-run");
        QTRY_VERIFY(inDialog<QLineEdit>("name"));
        inDialog<QLineEdit>("name")->setText("Mine");
        inDialog<QLineEdit>("predictions")
            ->setText(qs(m_folder.write("short.csv", "row,predicted\n0,a\n")));
        inDialog<QAbstractButton>("add")->click();
        QTRY_VERIFY(inDialog<QLabel>("problem")->text().contains("89 rows missing: 1, 2"));
        inDialog<QLineEdit>("predictions")->setText(qs(m_folder / "p.csv"));
        inDialog<QLineEdit>("embeddings")->setText(qs(m_folder / "a.npz"));
        inDialog<QAbstractButton>("add")->click();
        QTRY_COMPARE(runs().size(), 2U);
        QCOMPARE(runs()[1]->scores, runs()[0]->scores);
        QVERIFY(runs()[1]->classified()->stored.has_value());
        QVERIFY(!find<QAction>("duplicate")->isEnabled());

        trigger("undo");
        QCOMPARE(runs().size(), 1U);
        trigger("redo");
        triggerWithFile("save", m_folder / "s.shiftlab");
        settle();
        QCOMPARE(loadSession(m_folder / "s.shiftlab").runs.at(1)->name, "Mine");
    }

    void savingSaysFirstThatTheSessionHoldsRows()
    {
        std::string said;
        QTimer::singleShot(0, [&] {
            for (const QLabel *label : find<OfferBar>()->findChildren<QLabel *>())
                said += label->text().toStdString();
            QApplication::activeModalWidget()->close();
        });
        trigger("save");
        VERIFY_CONTAINS(said, "holds rows of your data, kept by Sinkhorn");
    }
};

SHIFTLAB_TEST(ExchangeWindowTest)
#include "ExchangeWindowTest.moc"
