#include "tests/support/LoopbackServer.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace shiftlab::testing {

LoopbackServer::LoopbackServer() : m_socket(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    setenv("no_proxy", "127.0.0.1", 1);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    socklen_t size = sizeof address;
    if (bind(m_socket, generic, size) != 0 || listen(m_socket, 8) != 0
        || getsockname(m_socket, generic, &size) != 0)
        throw Error("the loopback server cannot listen");
    m_port = ntohs(address.sin_port);
    m_thread = std::jthread([this] {
        for (int connection = 0;
             (connection = accept4(m_socket, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            answer(connection);
            close(connection);
        }
    });
}

LoopbackServer::~LoopbackServer()
{
    shutdown(m_socket, SHUT_RDWR);
    m_thread.join();
    close(m_socket);
}

std::string LoopbackServer::serve(const std::string &path, Reply reply)
{
    return serveInTurn(path, {std::move(reply)});
}

std::vector<std::string> LoopbackServer::requests() const
{
    const std::scoped_lock lock(m_mutex);
    return m_requests;
}

std::string LoopbackServer::serveInTurn(const std::string &path, std::deque<Reply> replies)
{
    const std::scoped_lock lock(m_mutex);
    m_replies[path] = std::move(replies);
    return fmt::format("http://127.0.0.1:{}{}", m_port, path);
}

void LoopbackServer::answer(int connection)
{
    std::string request;
    for (char c = 0; !request.ends_with("\r\n\r\n"); request += c) {
        if (recv(connection, &c, 1, 0) != 1)
            return;
    }
    std::unique_lock lock(m_mutex);
    m_requests.push_back(request);
    std::deque<Reply> &replies =
        m_replies.try_emplace(std::string(split(request, ' ').at(1)), 1, Reply{.status = 404})
            .first->second;
    const Reply reply = replies.front();
    if (replies.size() > 1)
        replies.pop_front();
    lock.unlock();
    const std::string text = fmt::format(
        "HTTP/1.1 {} Reply\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", reply.status,
        reply.body.size() + reply.missingBytes, reply.headers, reply.body);
    send(connection, text.data(), text.size(), MSG_NOSIGNAL);
    if (char c = 0; reply.stalls)
        recv(connection, &c, 1, 0);
}

} // namespace shiftlab::testing
