#include "app/gui/MainWindow.h"
#include "tests/support/Testing.h"

#include <QApplication>

int main(int argc, char **argv)
{
    // Qt decides where settings live as it starts, and they must not be the user's.
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("XDG_STATE_HOME", settings.path().toLocal8Bit());
    shiftlab::prepareApplication();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return shiftlab::testing::runRegisteredTest(QApplication::arguments());
}
