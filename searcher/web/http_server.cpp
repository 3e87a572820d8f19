#include "searcher/web/http_server.hpp"

#include <netdb.h>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "searcher/web/connection.hpp"
#include "searcher/web/failures.hpp"
#include "searcher/web/routes.hpp"

namespace priorfix {
namespace {

constexpr std::size_t connection_threads = 64;

/// A thread serves one connection at a time, and cpp-httplib's handlers are not told which.
thread_local Connection* current_connection = nullptr;

httplib::Headers headers_of_every_reply() {
    return {{"Content-Security-Policy",
             "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
             "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
            {"X-Content-Type-Options", "nosniff"},
            {"X-DNS-Prefetch-Control", "off"},
            {"Referrer-Policy", "no-referrer"},
            {"Cross-Origin-Resource-Policy", "same-origin"},
            {"Cache-Control", "no-store"}};
}

/// A body is text whatever its type says, and a reply goes whole and plain: Brotli would take longer than the search.
void simplify(httplib::Request& request) {
    request.ranges.clear();
    request.headers.erase("Accept-Encoding");
    request.headers.erase("Content-Type");
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding"))
        request.set_header("Content-Length", "0");
    current_connection->start_body();
}

/// For a request that was refused before a route could say why.
void explain_refusal(const httplib::Request& /*request*/, httplib::Response& response) {
    if (!response.body.empty()) return;
    if (current_connection->is_late()) {
        refuse(response, 408,
               "the request took longer than the limit of " + counted(limits::request_seconds, "second"));
    } else if (response.status == 414) {
        refuse(response, 414, "the address is too long; send a paste as the body of POST /api/match");
    } else if (current_connection->has_too_large_headers()) {
        refuse(response, 431,
               "the headers are larger than the limit of " + counted(limits::header_bytes, "byte") + ", or " +
                   counted(limits::header_line_bytes, "byte") + " for one; clear this host's cookies");
    } else {
        refuse(response, response.status, "the request is not valid HTTP, or its body is cut short");
    }
}

bool is_loopback(std::string_view address) {
    return address == "::1" || starts_with_any(address, {"127.", "::ffff:127."});
}

}  // namespace

HttpServer::HttpServer(SearchPool& searches, const AllowedHosts& hosts) {
    new_task_queue = [] { return new httplib::ThreadPool(connection_threads); };
    // The default, SO_REUSEPORT, would let a second server share the port unnoticed.
    set_socket_options([](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_tcp_nodelay(true);
    set_default_headers(headers_of_every_reply());
    set_error_handler(Handler(explain_refusal));
    set_post_routing_handler([](const httplib::Request&, httplib::Response&) { current_connection->start_reply(); });
    set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        const auto host = request.get_header_value("Host");
        if (!hosts.allows(host)) {
            refuse(response, 403,
                   "the host name \"" + abbreviate(host_name_in(host), 100) +
                       "\" is not allowed; name it with priorfix-serve --allow-host");
            return HandlerResponse::Handled;
        }
        return answer_without_body(request, response, searches) ? HandlerResponse::Handled : HandlerResponse::Unhandled;
    });
    Post(".*", [&](const httplib::Request& request, httplib::Response& response, const httplib::ContentReader& body) {
        answer_with_body(request, response, body, searches);
    });
}

std::string HttpServer::bind(const std::string& host, int port) {
    const auto spelled = contains(host, ':') ? '[' + host + ']' : host;
    errno = 0;
    if (!bind_to_port(host, port)) {
        const bool is_port_at_fault = errno == EADDRINUSE || errno == EACCES;
        throw Error(Fault::system, "cannot listen on " + spelled + ':' + std::to_string(port) + ": " +
                                       (is_port_at_fault ? cli::system_reason() + "; choose another --port"
                                                         : "--host must be an address of this machine"));
    }
    ::listen(svr_sock_, SOMAXCONN);  // The library's backlog of 5 drops connections under load.

    sockaddr_storage bound{};
    socklen_t size = sizeof bound;
    std::array<char, NI_MAXHOST> address{};
    std::array<char, NI_MAXSERV> service{};
    getsockname(svr_sock_, reinterpret_cast<sockaddr*>(&bound), &size);
    getnameinfo(reinterpret_cast<sockaddr*>(&bound), size, address.data(), address.size(), service.data(),
                service.size(), NI_NUMERICHOST | NI_NUMERICSERV);
    is_on_loopback_ = is_loopback(address.data());
    return spelled + ':' + service.data();
}

bool HttpServer::process_and_close_socket(socket_t socket) {
    Connection connection(socket, [this] { return svr_sock_ == INVALID_SOCKET; });
    current_connection = &connection;
    bool is_closed = false;
    const auto process = [&](auto& self) {
        // Releases from 0.18 on are given the addresses of both ends.
        if constexpr (requires { self.process_request(connection, true, is_closed, simplify); }) {
            return self.process_request(connection, true, is_closed, simplify);
        } else {
            return self.process_request(connection, "", 0, "", 0, true, is_closed, simplify);
        }
    };
    return process(*this);
}

}  // namespace priorfix
