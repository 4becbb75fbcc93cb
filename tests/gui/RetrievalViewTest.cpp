#include "app/gui/DataActions.h"
#include "app/gui/MainWindow.h"
#include "app/gui/SessionActions.h"
#include "app/gui/ViewTabs.h"
#include "core/session/Import.h"
#include "core/session/SessionFile.h"
#include "tests/support/DataFiles.h"
#include "widgets/style/PlainText.h"
#include "widgets/views/common/FigureView.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDropEvent>
#include <QMimeData>

using namespace shiftlab;
using namespace shiftlab::testing;

class RetrievalViewTest : public QObject
{
    Q_OBJECT

    FigureView &view() { return *qobject_cast<FigureView *>(m_window.tabs().currentWidget()); }

    void settle()
    {
        QTest::qWait(20);
        QTRY_VERIFY_WITH_TIMEOUT(!m_window.isBusy(), 60000);
    }

    std::string textsOf(const char *tab, int page = -1)
    {
        m_window.tabs().showTab(tab);
        if (page >= 0)
            view().findChild<QComboBox *>("page")->setCurrentIndex(page);
        settle();
        return view().figureWidget().frame().map.texts.join('\n').toStdString();
    }

    std::string exported()
    {
        settle();
        view().exportTo(m_folder / "table.csv", {});
        return readFile(m_folder / "table.csv");
    }

    ScratchFolder m_folder;
    MainWindow m_window;

private Q_SLOTS:
    void initTestCase()
    {
        for (int i = 0; i < 6; ++i) {
            m_folder.write(fmt::format("photos/{}/{}.ppm", i < 3 ? "red" : "blue", i),
                           i < 3 ? plainImage(250 - i, 0, 0) : plainImage(0, 0, 250 - i));
            m_folder.write(fmt::format("others/{}.ppm", i), plainImage(50 * i, 200, 40 * i));
        }
        RunContext context;
        const Parameters options{{"backbone", "colour-histogram"}};
        m_window.show();
        Document &document = m_window.document();
        document.addDatasets(importDatasets(
            {{m_folder / "photos", options}, {m_folder / "others", options}}, {}, context));
        document.setKind(Retrieval::info());
        QCOMPARE(document.task(), Task(RetrievalTask{"photos", "photos", "others"}));
        VERIFY_CONTAINS(textsOf("embedding"), "Run a retrieval method");
        m_window.findChild<QAction *>("run")->trigger();
        settle();
        QCOMPARE(document.session().runs.size(), 2);
    }

    void theDatabaseMayBeItsOwnQueries()
    {
        m_window.findChild<QAbstractButton *>("Q:others")->click();
        QCOMPARE(m_window.document().task(), Task(RetrievalTask{"photos", "others", "others"}));
        m_window.findChild<QAbstractButton *>("Q:photos")->click();
        QCOMPARE(m_window.document().task(), Task(RetrievalTask{"photos", "photos", "others"}));
    }

    void everyPageShowsItsNumbers()
    {
        VERIFY_CONTAINS(textsOf("retrieval", 0), "average precision 100.0");
        VERIFY_CONTAINS(exported(), "SLEM,5,red/2.ppm,1,3,red/0.ppm,");
        VERIFY_CONTAINS(textsOf("retrieval", 1), "SLEM, mAP 100.0");
        VERIFY_CONTAINS(textsOf("retrieval", 2), "0 of 6 queries");
        VERIFY_CONTAINS(textsOf("retrieval", 3), "Time to index");
        VERIFY_CONTAINS(exported(), "Kernel PCA,6,mAP (%),100");
    }

    void otherTabsMakeSense()
    {
        VERIFY_CONTAINS(textsOf("embedding"), "Database: photos");
        QCOMPARE(std::ranges::count(exported(), '\n'), 1 + 2 * 6);
        VERIFY_CONTAINS(textsOf("charts"), "Retrieval tab");
        VERIFY_CONTAINS(textsOf("geodesics"), "adaptation run");
    }

    void aDroppedPictureIsSearchedAndKept()
    {
        textsOf("retrieval", 1);
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(qs(m_folder.write("new.ppm", plainImage(245, 0, 0))))});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&view(), &enter);
        QApplication::sendEvent(&view(), &drop);
        const std::string table = exported();
        VERIFY_CONTAINS(exported(), "SLEM,0,new.ppm,1,3,red/0.ppm,");

        saveSession(m_window.document().snapshot(), m_folder / "saved.shiftlab");
        m_window.document().replace({}, {});
        m_window.sessions().open(m_folder / "saved.shiftlab");
        QTRY_VERIFY(m_window.document().dataset("photos"));
        QCOMPARE(exported(), table);
    }
};

SHIFTLAB_TEST(RetrievalViewTest)
#include "RetrievalViewTest.moc"
