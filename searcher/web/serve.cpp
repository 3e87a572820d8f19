#include "searcher/web/serve.hpp"

#include <unistd.h>

#include <csignal>
#include <future>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "searcher/web/http_server.hpp"

namespace priorfix {
namespace {

constexpr std::int64_t default_port = 7749;

/// For this thread and all that it starts, so that only `sigwait` sees them.
sigset_t block_stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return signals;
}

void serve_until(const sigset_t& signals, HttpServer& server) {
    auto listening = std::async(std::launch::async, [&] {
        const bool was_stopped = server.listen_after_bind();
        kill(getpid(), SIGTERM);  // Wakes the wait below if the listener gave up by itself.
        return was_stopped;
    });
    int received = 0;
    sigwait(&signals, &received);
    // `stop` does nothing until the listener has started.
    while (!server.is_running() && listening.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
    server.stop();
    if (!listening.get()) throw Error(Fault::system, "cannot accept connections any more; start it again");
}

int run_server(const cli::Arguments& arguments) {
    const auto host = arguments.has("host") ? arguments.text("host") : "127.0.0.1";
    if (host.empty()) throw Error(Fault::usage, "--host needs an address");
    const auto port = static_cast<int>(arguments.number("port", default_port, 0, 65535));
    Index(arguments.indexes()).read(require_current_analysis);

    const auto signals = block_stop_signals();
    SearchPool searches(arguments.indexes());
    AllowedHosts hosts;
    hosts.allow(host);
    for (const auto& name : arguments.texts("allow-host")) hosts.allow(name);
    HttpServer server(searches, hosts);
    const auto address = server.bind(host, port);
    if (!server.is_on_loopback()) {
        hosts.allow_this_machine();
        cli::warn("there is no login: whoever can reach " + address +
                  " can read the whole index; see docs/web.md for a reverse proxy");
    }
    cli::print("Serving on http://" + address + "/\n");
    serve_until(signals, server);
    return cli::exit_found;
}

}  // namespace

cli::Program server_program() {
    cli::Command serve{
        .description =
            "Serves a page to paste errors into, and its JSON API. It only reads the index, and follows it as it is synced or rebuilt. It has no login and keeps no log of requests. SIGTERM or Ctrl-C stops it.",
        .options = {{"host", "ADDRESS", "listen on this address (default: 127.0.0.1)"},
                    {"port", "N",
                     "listen on this port; 0 takes a free one (default: " + std::to_string(default_port) + ')'},
                    {"allow-host", "NAME",
                     "also answer requests for this host name, as from a reverse proxy; can be repeated"}},
        .examples = {"priorfix-serve", "priorfix-serve --db /srv/priorfix --allow-host fixes.example"},
        .run = run_server};
    return {"priorfix-serve", "serves a page to paste errors into", {std::move(serve)}, true};
}

}  // namespace priorfix
