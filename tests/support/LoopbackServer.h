#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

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
    /// The replies in turn, and then the last again.
    std::string serveInTurn(const std::string &path, std::deque<Reply> replies);

    int requestCount() const { return int(requests().size()); }

    /// The head of each request so far.
    std::vector<std::string> requests() const;

private:
    void answer(int connection);

    int m_socket;
    int m_port = 0;
    mutable std::mutex m_mutex;
    std::map<std::string, std::deque<Reply>> m_replies;
    std::vector<std::string> m_requests;
    std::jthread m_thread;
};

} // namespace shiftlab::testing
