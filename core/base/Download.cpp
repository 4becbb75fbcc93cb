#include "core/base/Download.h"

#include "core/base/DraftFile.h"
#include "core/base/Error.h"
#include "core/base/MappedFile.h"
#include "core/base/Version.h"

#include <curl/curl.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;

constexpr long patienceSeconds = 30;
constexpr int pollMilliseconds = 50;

/// Failures in a row that brought nothing new.
constexpr int mostRetries = 4;
constexpr double longestWaitSeconds = 600;

/// How a request ended.
struct Ending
{
    CURLcode code = CURLE_OK;
    long status = 0;
    double retryAfter = 0; ///< In seconds.
    std::string etag;
    std::string complaint;

    /// Whether the server would not go on from the middle of the file.
    bool refusesRange() const { return code == CURLE_RANGE_ERROR || status == 416; }

    bool mayPass() const
    {
        constexpr std::array broken{CURLE_PARTIAL_FILE, CURLE_RECV_ERROR, CURLE_SEND_ERROR,
                                    CURLE_GOT_NOTHING,  CURLE_HTTP2,      CURLE_HTTP2_STREAM};
        const bool stalled = code == CURLE_OPERATION_TIMEDOUT && status / 100 == 2;
        return status == 429 || status / 100 == 5 || stalled || refusesRange()
               || std::ranges::contains(broken, code);
    }
};

/// One HTTP request. It is polled in short steps, so that progress and Cancel stay prompt while the
/// server sends nothing.
class Request
{
public:
    /// `output` has the first `start` bytes already.
    Request(const std::string &url, const Strings &headers, std::ostream &output, curl_off_t start)
        : m_start(start)
    {
        if (!m_easy || !m_multi)
            throw InputError("libcurl did not start");
        for (const std::string &header : headers)
            m_headers.reset(curl_slist_append(m_headers.release(), header.c_str()));
        set(CURLOPT_URL, url.c_str());
        set(CURLOPT_HTTPHEADER, m_headers.get());
        set(CURLOPT_USERAGENT, fmt::format("Shiftlab/{}", version()).c_str());
        set(CURLOPT_PROTOCOLS_STR, "http,https");
        set(CURLOPT_REDIR_PROTOCOLS_STR, url.starts_with("https:") ? "https" : "http,https");
        set(CURLOPT_FOLLOWLOCATION, 1L);
        set(CURLOPT_FAILONERROR, 1L);
        set(CURLOPT_RESUME_FROM_LARGE, start);
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_QUICK_EXIT, 1L); // Cancel does not wait for a name look-up.
        set(CURLOPT_CONNECTTIMEOUT, patienceSeconds);
        set(CURLOPT_LOW_SPEED_LIMIT, 1L);
        set(CURLOPT_LOW_SPEED_TIME, patienceSeconds);
        set(CURLOPT_ERRORBUFFER, m_complaint.data());
        set(CURLOPT_WRITEFUNCTION, &Request::receive);
        set(CURLOPT_WRITEDATA, &output);
        for (const char *variable : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"}) {
            if (const std::string bundle = environmentVariable(variable); !bundle.empty())
                set(CURLOPT_CAINFO, bundle.c_str());
        }
        curl_multi_add_handle(m_multi.get(), m_easy.get());
    }

    Ending run(RunContext &context, const std::string &activity)
    {
        for (int running = 1; running > 0;) {
            report(context, activity);
            if (const CURLMcode code = curl_multi_perform(m_multi.get(), &running))
                throw InputError("{}", curl_multi_strerror(code));
            if (running > 0)
                curl_multi_poll(m_multi.get(), nullptr, 0, pollMilliseconds, nullptr);
        }
        int queued = 0;
        Ending ending{curl_multi_info_read(m_multi.get(), &queued)->data.result};
        ending.complaint = m_complaint[0] ? m_complaint.data() : curl_easy_strerror(ending.code);
        curl_easy_getinfo(m_easy.get(), CURLINFO_RESPONSE_CODE, &ending.status);
        curl_off_t wait = 0;
        curl_easy_getinfo(m_easy.get(), CURLINFO_RETRY_AFTER, &wait);
        ending.retryAfter = double(wait);
        if (curl_header *etag = nullptr;
            curl_easy_header(m_easy.get(), "ETag", 0, CURLH_HEADER, -1, &etag) == CURLHE_OK)
            ending.etag = etag->value;
        return ending;
    }

private:
    void set(CURLoption option, auto value) { curl_easy_setopt(m_easy.get(), option, value); }

    void report(RunContext &context, const std::string &activity)
    {
        curl_off_t done = 0;
        curl_off_t total = 0;
        curl_easy_getinfo(m_easy.get(), CURLINFO_SIZE_DOWNLOAD_T, &done);
        curl_easy_getinfo(m_easy.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &total);
        const std::string sizes =
            formatBytes(double(m_start + done))
            + (total > 0 ? " of " + formatBytes(double(m_start + total)) : "");
        context.report(total > 0 ? double(m_start + done) / double(m_start + total) : 0,
                       fmt::format("{} ({})", activity, sizes));
    }

    static std::size_t receive(char *bytes, std::size_t /*one*/, std::size_t count, void *output)
    {
        return static_cast<std::ostream *>(output)->write(bytes, std::streamsize(count)) ? count
                                                                                         : 0;
    }

    curl_off_t m_start;
    std::array<char, CURL_ERROR_SIZE> m_complaint{};
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> m_headers{nullptr,
                                                                          curl_slist_free_all};
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> m_multi{curl_multi_init(),
                                                                  curl_multi_cleanup};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> m_easy{curl_easy_init(), curl_easy_cleanup};
};

void waitToRetry(double seconds, const std::string &activity, RunContext &context)
{
    for (const Stopwatch waited; waited.seconds() < seconds;) {
        context.report(0, fmt::format("{}: trying again in {}", activity,
                                      formatDuration(std::ceil(seconds - waited.seconds()))));
        std::this_thread::sleep_for(std::chrono::milliseconds(pollMilliseconds));
    }
}

/// Returns how many bytes of `output` are the file's.
std::streamoff fetchInto(std::ostream &output, const std::string &url, const Strings &headers,
                         const std::string &activity, RunContext &context)
{
    Strings sent = headers;
    std::streamoff furthest = 0;
    for (int failures = 0;;) {
        const Ending ending = Request(url, sent, output, output.tellp()).run(context, activity);
        if (!output.flush())
            throw InputError("it cannot be written; is the disk full?");
        if (ending.code == CURLE_OK && !ending.refusesRange())
            return output.tellp();
        if (ending.retryAfter > longestWaitSeconds)
            throw InputError("{}; the server says to try again in {}", ending.complaint,
                             formatDuration(ending.retryAfter));

        if (ending.refusesRange()) {
            output.seekp(0);
            sent = headers;
        } else if (ending.status == 200 && ending.etag.starts_with('"')) {
            sent = headers;
            sent.push_back("If-Range: " + ending.etag); // Never join the halves of two versions.
        }
        failures = output.tellp() > furthest ? 0 : failures + 1;
        furthest = std::max<std::streamoff>(furthest, output.tellp());
        // A fresh start gets its turn, so that the last complaint is about the file.
        if (!ending.mayPass()
            || (failures > mostRetries && (!ending.refusesRange() || failures > 2 * mostRetries)))
            throw InputError("{}", ending.complaint);
        const double pause =
            failures == 0 || ending.refusesRange() ? 0 : std::ldexp(0.25, failures);
        waitToRetry(ending.retryAfter > 0 ? ending.retryAfter : std::min(pause, 4.0), activity,
                    context);
    }
}

} // namespace

void download(const std::string &url, const Path &file, RunContext &context,
              const DownloadOptions &options)
{
    try {
        fs::create_directories(fs::absolute(file).parent_path());
        requireWritableFile(file);
        DraftFile draft(file);
        // It has no name while it fills, so nothing is left of it if the program is killed.
        std::fstream partial(draft.path(),
                             std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
        fs::remove(draft.path());
        const std::streamoff size = fetchInto(
            partial, url, options.headers,
            options.activity.empty() ? "downloading " + file.filename().string() : options.activity,
            context);
        std::ofstream(draft.path(), std::ios::binary) << partial.seekg(0).rdbuf();
        if (std::cmp_less(file_size(draft.path()), size))
            throw InputError("it cannot be written; is the disk full?");
        resize_file(draft.path(), size);

        if (!options.sha256.empty() && sha256OfFile(draft.path()) != options.sha256)
            throw InputError("what arrived has the wrong checksum, and was discarded");
        draft.commit();
    } catch (const std::exception &error) {
        throwIfCancelled(context.stop());
        throw InputError("cannot download {}: {}", url, messageOf(error));
    }
}

std::string sha256Of(std::string_view bytes)
{
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char *>(bytes.data()), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256OfFile(const Path &file)
{
    return MappedFile(file).read(sha256Of);
}

} // namespace shiftlab
