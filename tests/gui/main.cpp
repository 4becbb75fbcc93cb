#include "app/gui/MainWindow.h"
#include "tests/support/Testing.h"

#include <QApplication>

int main(int argc, char **argv)
{
    shiftlab::prepareApplication();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return shiftlab::testing::runRegisteredTest(QApplication::arguments());
}
