#include "core/base/Download.h"

#include "core/base/DraftFile.h"
#include "core/base/Error.h"
#include "core/base/MappedFile.h"
#include "core/base/Version.h"

#include <curl/curl.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <fstream>

namespace shiftlab {
namespace {

namespace fs = std::filesystem;

constexpr long patienceSeconds = 30;
constexpr int pollMilliseconds = 50;

/// One HTTP request. It is polled in short steps, so that progress and Cancel stay prompt while the
/// server sends nothing.
class Request
{
public:
    Request(const std::string &url, const Strings &headers, std::ostream &output)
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

    void run(RunContext &context, const std::string &activity)
    {
        for (int running = 1; running > 0;) {
            report(context, activity);
            if (const CURLMcode code = curl_multi_perform(m_multi.get(), &running))
                throw InputError("{}", curl_multi_strerror(code));
            if (running > 0)
                curl_multi_poll(m_multi.get(), nullptr, 0, pollMilliseconds, nullptr);
        }
        int queued = 0;
        if (const CURLcode code = curl_multi_info_read(m_multi.get(), &queued)->data.result)
            throw InputError("{}", m_complaint[0] ? m_complaint.data() : curl_easy_strerror(code));
    }

private:
    void set(CURLoption option, auto value) { curl_easy_setopt(m_easy.get(), option, value); }

    void report(RunContext &context, const std::string &activity)
    {
        curl_off_t done = 0;
        curl_off_t total = 0;
        curl_easy_getinfo(m_easy.get(), CURLINFO_SIZE_DOWNLOAD_T, &done);
        curl_easy_getinfo(m_easy.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &total);
        context.report(total > 0 ? double(done) / double(total) : 0,
                       fmt::format("{} ({})", activity, formatBytes(double(done))));
    }

    static std::size_t receive(char *bytes, std::size_t /*one*/, std::size_t count, void *output)
    {
        return static_cast<std::ostream *>(output)->write(bytes, std::streamsize(count)) ? count
                                                                                         : 0;
    }

    std::array<char, CURL_ERROR_SIZE> m_complaint{};
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> m_headers{nullptr,
                                                                          curl_slist_free_all};
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> m_multi{curl_multi_init(),
                                                                  curl_multi_cleanup};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> m_easy{curl_easy_init(), curl_easy_cleanup};
};

} // namespace

void download(const std::string &url, const Path &file, RunContext &context,
              const DownloadOptions &options)
{
    try {
        fs::create_directories(fs::absolute(file).parent_path());
        requireWritableFile(file);
        DraftFile draft(file);
        std::ofstream output(draft.path(), std::ios::binary);
        Request(url, options.headers, output)
            .run(context, options.activity.empty() ? "downloading " + file.filename().string()
                                                   : options.activity);
        if (!output.flush())
            throw InputError("{} cannot be written; is the disk full?", file.string());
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
