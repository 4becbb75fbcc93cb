#include "tests/support/Testing.h"

#include "core/base/Threads.h"

#include <map>

namespace shiftlab::testing {
namespace {

auto &registry()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

} // namespace

bool registerTest(const char *name, std::function<std::unique_ptr<QObject>()> make)
{
    return registry().emplace(name, std::move(make)).second;
}

int runRegisteredTest(const QStringList &arguments)
{
    const auto found = registry().find(arguments.value(1));
    if (found == registry().end()) {
        fmt::println(stderr, "Name a test class:");
        for (const auto &[name, make] : registry())
            fmt::println(stderr, "  {}", name.toStdString());
        return 2;
    }
    // Tests leave the user's settings and caches alone.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toLocal8Bit());
    qputenv("XDG_STATE_HOME", home.filePath("state").toLocal8Bit());
    qputenv("SHIFTLAB_CACHE", home.filePath("cache").toLocal8Bit());
    const ThreadBudget budget(coreCount());
    return QTest::qExec(found->second().get(), arguments.mid(1));
}

Path dataPath(std::string_view relative)
{
    return Path(qEnvironmentVariable("SHIFTLAB_DATA").toStdString()) / relative;
}

std::string refusalOf(const std::function<void()> &action)
{
    try {
        action();
    } catch (const InputError &error) {
        return error.what();
    }
    return "no InputError";
}

double largestGap(const Matrix &a, const Matrix &b)
{
    if (a.rows() != b.rows() || a.cols() != b.cols() || a.hasNaN() || b.hasNaN())
        return std::numeric_limits<double>::infinity();
    return (a - b).lpNorm<Eigen::Infinity>();
}

Path ScratchFolder::operator/(std::string_view name) const
{
    return Path(m_folder.path().toStdString()) / name;
}

Path ScratchFolder::write(std::string_view name, std::string_view bytes) const
{
    const Path path = *this / name;
    create_directories(path.parent_path());
    writeFileAtomically(path, {bytes});
    return path;
}

} // namespace shiftlab::testing
