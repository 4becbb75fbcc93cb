#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <thread>

namespace shiftlab::testing {

/// An HTTP server on 127.0.0.1 with canned replies. It turns proxies off for that address.
class LoopbackServer
{
public:
    struct Reply
    {
        std::string body;
        int status = 200;
        std::string headers;          ///< Each with its CRLF.
        std::size_t missingBytes = 0; ///< Promised, and never sent.
        bool stalls = false;          ///< Holds the connection open afterwards.
    };

    LoopbackServer();
    ~LoopbackServer();

    /// Returns the address. Any other path gets 404.
    std::string serve(const std::string &path, Reply reply);
    int requestCount() const { return m_requests; }

private:
    void answer(int connection);

    int m_socket;
    int m_port = 0;
    std::mutex m_mutex;
    std::map<std::string, Reply> m_replies;
    std::atomic<int> m_requests = 0;
    std::jthread m_thread;
};

} // namespace shiftlab::testing
