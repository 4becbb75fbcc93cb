#pragma once

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Matrix.h"

#include <QTemporaryDir>
#include <QTest>

#include <functional>

namespace shiftlab::testing {

bool registerTest(const char *name, std::function<std::unique_ptr<QObject>()> make);

/// Runs the class that the first argument names; the other arguments go to Qt Test.
int runRegisteredTest(const QStringList &arguments);

/// A path inside SHIFTLAB_DATA. Start the test with SKIP_WITHOUT_DATA().
Path dataPath(std::string_view relative);

/// The message of the InputError that `action` throws, or "no InputError".
std::string refusalOf(const std::function<void()> &action);

/// The largest difference between entries; infinite if the shapes differ or an entry is NaN.
double largestGap(const Matrix &a, const Matrix &b);

/// A temporary folder, whose name has a space and an accent.
class ScratchFolder
{
public:
    Path operator/(std::string_view name) const;
    Path write(std::string_view name, std::string_view bytes) const;

private:
    QTemporaryDir m_folder{QDir::temp().filePath("shiftlab é-XXXXXX")};
};

} // namespace shiftlab::testing

/// Follow it with the file's .moc.
#define SHIFTLAB_TEST(Class)                                                                       \
    const bool registered##Class =                                                                 \
        shiftlab::testing::registerTest(#Class, [] { return std::make_unique<Class>(); });

#define SKIP_WITHOUT_DATA()                                                                        \
    do {                                                                                           \
        if (!qEnvironmentVariableIsSet("SHIFTLAB_DATA"))                                           \
            QSKIP("SHIFTLAB_DATA is not set");                                                     \
    } while (false)

#define VERIFY_NEAR(actual, expected, tolerance)                                                   \
    QCOMPARE_LE(std::abs(double(actual) - double(expected)), tolerance)

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const std::string &checkedText = std::string(text);                                        \
        QVERIFY2(checkedText.contains(part), checkedText.c_str());                                 \
    } while (false)
