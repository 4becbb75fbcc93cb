#include "tests/support/Testing.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    return shiftlab::testing::runRegisteredTest(QCoreApplication::arguments());
}
