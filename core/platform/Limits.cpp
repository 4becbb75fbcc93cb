#include "core/platform/Limits.h"

#include <algorithm>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

#include <sys/resource.h>
#include <unistd.h>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;
constexpr double unlimited = std::numeric_limits<double>::infinity();

bool listHas(const std::string &commaSeparated, const std::string &item)
{
    return ("," + commaSeparated + ",").contains("," + item + ",");
}

/// Version 1 has a tree of groups for each controller ("memory", "cpu"). Version 2 has one tree
/// for all of them, whose controller is named "" here, as it is in /proc.
std::optional<fs::path> ownGroup(const fs::path &root, const std::string &controller)
{
    // A line is "ID:CONTROLLERS:GROUP".
    std::ifstream file(root / "proc/self/cgroup");
    for (std::string id, controllers, group; std::getline(file, id, ':')
                                             && std::getline(file, controllers, ':')
                                             && std::getline(file, group);) {
        if (listHas(controllers, controller))
            return group;
    }
    return std::nullopt;
}

/// The folders of the process's group and of each visible group above it.
std::vector<fs::path> groupFolders(const fs::path &root, const std::string &controller)
{
    const std::optional<fs::path> group = ownGroup(root, controller);
    std::vector<fs::path> folders;
    std::ifstream mounts(root / "proc/self/mountinfo");
    for (std::string line; group && std::getline(mounts, line);) {
        // A line is "ID PARENT DEVICE TOP FOLDER ... - TYPE SOURCE OPTIONS". A container mounts
        // only its own part of the tree, and TOP is the group where that part starts.
        std::string skipped;
        std::string top;
        std::string folder;
        std::string type;
        std::string options;
        std::istringstream(line) >> skipped >> skipped >> skipped >> top >> folder;
        std::istringstream(line.substr(line.find(" - ") + 1)) >> skipped >> type >> skipped
            >> options;
        const bool isTree = controller.empty() ? type == "cgroup2"
                                               : type == "cgroup" && listHas(options, controller);
        const fs::path below = group->lexically_relative(top);
        if (!isTree || below.empty() || *below.begin() == "..")
            continue;
        folders.push_back(root / fs::path(folder).relative_path());
        for (const fs::path &name : below)
            folders.push_back(folders.back() / name);
    }
    return folders;
}

/// The next number in a file. A missing file, "max" and -1 all mean that there is no limit.
double limitIn(auto &&file)
{
    double value = 0;
    return file >> value && value > 0 ? value : unlimited;
}

/// A group may run for `quota` microseconds in each `period`, summed over its threads.
double coresOf(double quota, double period)
{
    return period == unlimited ? unlimited : quota / period;
}

double resourceLimit(auto resource)
{
    rlimit limit{};
    const bool isSet = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return isSet ? double(limit.rlim_cur) : unlimited;
}

} // namespace

Limits controlGroupLimits(const fs::path &root)
{
    Limits limits;
    const auto tighten = [](double &limit, double other) { limit = std::min(limit, other); };
    for (const fs::path &folder : groupFolders(root, "")) {
        tighten(limits.memoryBytes, limitIn(std::ifstream(folder / "memory.max")));
        std::ifstream quotaAndPeriod(folder / "cpu.max");
        const double quota = limitIn(quotaAndPeriod);
        tighten(limits.cores, coresOf(quota, limitIn(quotaAndPeriod)));
    }
    for (const fs::path &folder : groupFolders(root, "memory"))
        tighten(limits.memoryBytes, limitIn(std::ifstream(folder / "memory.limit_in_bytes")));
    for (const fs::path &folder : groupFolders(root, "cpu")) {
        tighten(limits.cores, coresOf(limitIn(std::ifstream(folder / "cpu.cfs_quota_us")),
                                      limitIn(std::ifstream(folder / "cpu.cfs_period_us"))));
    }
    return limits;
}

double memoryLimit()
{
    static const double ofGroups = controlGroupLimits().memoryBytes;
    const double installed = double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE));
    return std::min({installed, ofGroups, resourceLimit(RLIMIT_AS), resourceLimit(RLIMIT_DATA)});
}

} // namespace shiftlab
