#include "searcher/web/serve.hpp"

#include <csignal>

#include "common/cli/terminal.hpp"
#include "common/error.hpp"
#include "common/text/strings.hpp"
#include "searcher/web/http_server.hpp"
#include "searcher/web/listener.hpp"

namespace priorfix::web {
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

int run_server(const cli::Arguments& arguments) {
    const auto host = arguments.has("host") ? arguments.text("host") : "127.0.0.1";
    if (host.empty()) throw Error(Fault::usage, "--host needs an address");
    const auto port = static_cast<int>(arguments.number("port", default_port, 0, 65535));
    Index(arguments.indexes()).read(require_current_analysis);

    const auto signals = block_stop_signals();
    SearchPools searches{SearchPool(arguments.indexes()), SearchPool(arguments.indexes())};
    AllowedHosts hosts;
    hosts.allow(host);
    for (const auto& name : arguments.texts("allow-host")) hosts.allow(name);
    Listener listener(host, port);
    if (!listener.is_on_loopback()) {
        hosts.allow_this_machine();
        cli::warn("there is no login: whoever can reach " + listener.address() +
                  " can read the whole index; see docs/web.md for a reverse proxy");
    }
    listener.start(make_http_server(searches, hosts));
    cli::print("Serving on http://" + listener.address() + "/\n");
    int received = 0;
    sigwait(&signals, &received);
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

}  // namespace priorfix::web
