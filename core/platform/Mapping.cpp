#include "core/platform/Mapping.h"

#include <atomic>
#include <csignal>
#include <memory>
#include <mutex>
#include <system_error>

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace shiftlab {

/// The addresses of one Mapping, for the signal handler. A handler may take no lock, so the ranges
/// form a list that only grows, and one whose `start` is null is free for the next Mapping.
struct MappedRange
{
    std::atomic<char *> start = nullptr;
    std::atomic<std::size_t> size = 0;
    std::atomic<bool> hasFaulted = false;
    MappedRange *next = nullptr;
};

namespace {

std::atomic<MappedRange *> firstRange = nullptr;
struct sigaction earlierAction;

/// Replaces the mapping in which the fault lies with zeros. The read is then tried again.
void onBusError(int signal, siginfo_t *fault, void *context)
{
    for (MappedRange *range = firstRange; range; range = range->next) {
        char *start = range->start;
        const std::size_t size = range->size;
        const auto offset = std::uintptr_t(fault->si_addr) - std::uintptr_t(start);
        if (!start || offset >= size || start != range->start)
            continue;
        range->hasFaulted = true;
        if (mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == start)
            return;
    }
    // The fault is not in one of these files, so it goes where it would have gone.
    if ((earlierAction.sa_flags & SA_SIGINFO) != 0) {
        earlierAction.sa_sigaction(signal, fault, context);
    } else {
        sigaction(signal, &earlierAction, nullptr);
        raise(signal);
    }
}

MappedRange *watch(char *start, std::size_t size)
{
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (!firstRange) {
        struct sigaction action{};
        action.sa_sigaction = onBusError;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGBUS, &action, &earlierAction);
    }
    MappedRange *range = firstRange;
    while (range && range->start)
        range = range->next;
    if (!range)
        firstRange = range = new MappedRange{.next = firstRange};
    range->hasFaulted = false;
    range->size = size;
    range->start = start;
    return range;
}

} // namespace

Mapping::Mapping(std::filesystem::path path) : m_path(std::move(path))
{
    const std::unique_ptr<std::FILE, int (*)(std::FILE *)> file(std::fopen(m_path.c_str(), "rbe"),
                                                                std::fclose);
    struct stat status{};
    if (!file || fstat(fileno(file.get()), &status) != 0)
        throw std::system_error(errno, std::generic_category());
    m_size = status.st_size;
    m_inode = status.st_ino;
    if (m_size == 0)
        return;
    void *address = mmap(nullptr, m_size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    if (address == MAP_FAILED)
        throw std::system_error(errno, std::generic_category());
    m_data = static_cast<char *>(address);
    m_range = watch(m_data, m_size);
}

Mapping::~Mapping()
{
    if (!m_data)
        return;
    m_range->start = nullptr;
    munmap(m_data, m_size);
}

bool Mapping::isIntact() const
{
    // Bytes that are cut from within the file's last page read as zeros without any fault.
    struct stat status{};
    const bool isShorter = stat(m_path.c_str(), &status) == 0 && status.st_ino == m_inode
                           && std::size_t(status.st_size) < m_size;
    return !isShorter && !(m_range && m_range->hasFaulted);
}

void Mapping::release(std::string_view part) const
{
    const auto offset = std::uintptr_t(part.data()) - std::uintptr_t(m_data);
    if (offset >= m_size)
        return;
    const std::size_t intoPage = offset % std::size_t(sysconf(_SC_PAGESIZE));
    madvise(m_data + offset - intoPage, part.size() + intoPage, MADV_DONTNEED);
}

} // namespace shiftlab
