#include "searcher/web/http_server.hpp"

#include <httplib.h>

#include <ctime>
#include <memory>

#include "common/text/strings.hpp"
#include "searcher/web/failures.hpp"
#include "searcher/web/routes.hpp"

namespace priorfix::web {
namespace {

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

void start_reply(const httplib::Request& /*request*/, httplib::Response& response) {
    for (const auto& header : headers_of_every_reply()) response.headers.insert(header);
    current_connection->start_reply();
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

bool refuses_host(const httplib::Request& request, httplib::Response& response, const AllowedHosts& hosts) {
    const auto host = request.get_header_value("Host");
    if (hosts.allows(host)) return false;
    refuse(response, 403,
           "the host name \"" + abbreviate(host_name_in(host), 100) +
               "\" is not allowed; name it with priorfix-serve --allow-host");
    return true;
}

/// A connection as cpp-httplib reads and writes it.
class HttpStream final : public httplib::Stream {
public:
    explicit HttpStream(Connection& connection) : connection_(connection) {}

    // NOLINTBEGIN(modernize-use-override): each release declares only some of these, so none can say `override`.
    ssize_t read(char* bytes, std::size_t size) { return connection_.read(bytes, size); }
    ssize_t write(const char* bytes, std::size_t size) { return connection_.write(bytes, size); }
    [[nodiscard]] socket_t socket() const { return connection_.socket(); }
    [[maybe_unused]] bool is_readable() const { return true; }
    [[maybe_unused]] bool is_writable() const { return true; }
    [[maybe_unused]] bool wait_readable() const { return true; }
    [[maybe_unused]] bool wait_writable() const { return true; }
    [[maybe_unused]] std::time_t duration() const { return 0; }
    [[maybe_unused]] void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
    [[maybe_unused]] void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
    // NOLINTEND(modernize-use-override)

private:
    Connection& connection_;
};

/// cpp-httplib only parses requests and writes replies here. Its sockets and threads differ between releases, and they
/// neither limit a whole request nor tell when a client has left.
class HttpServer final : public httplib::Server {
public:
    HttpServer(SearchPools& searches, const AllowedHosts& hosts) {
        set_error_handler(Handler(explain_refusal));
        set_post_routing_handler(start_reply);
        set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
            const bool is_answered = refuses_host(request, response, hosts) ||
                                     answer_without_body(request, response, {searches, *current_connection});
            return is_answered ? HandlerResponse::Handled : HandlerResponse::Unhandled;
        });
        Post(".*",
             [&](const httplib::Request& request, httplib::Response& response, const httplib::ContentReader& body) {
                 answer_with_body(request, response, body, {searches, *current_connection});
             });
    }

    void answer(Connection& connection) {
        current_connection = &connection;
        HttpStream stream(connection);
        bool is_closed = false;
        const auto process = [&](auto& self) {
            // Releases from 0.18 on are given the addresses of both ends.
            if constexpr (requires { self.process_request(stream, true, is_closed, simplify); }) {
                self.process_request(stream, true, is_closed, simplify);
            } else {
                self.process_request(stream, "", 0, "", 0, true, is_closed, simplify);
            }
        };
        process(*this);
    }
};

}  // namespace

std::function<void(Connection&)> make_http_server(SearchPools& searches, const AllowedHosts& hosts) {
    return [server = std::make_shared<HttpServer>(searches, hosts)](Connection& connection) {
        server->answer(connection);
    };
}

}  // namespace priorfix::web
