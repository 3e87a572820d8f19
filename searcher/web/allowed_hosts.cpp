#include "searcher/web/allowed_hosts.hpp"

#include <arpa/inet.h>
#include <unistd.h>

#include <array>

#include "common/text/strings.hpp"

namespace priorfix::web {
namespace {

bool is_ip_address(const std::string& name) {
    in6_addr parsed{};
    return inet_pton(AF_INET, name.c_str(), &parsed) == 1 || inet_pton(AF_INET6, name.c_str(), &parsed) == 1;
}

}  // namespace

std::string_view host_name_in(std::string_view address) {
    if (is_ip_address(std::string(address))) return address;
    if (contains(address, "://")) address = before(after(address, "://"), "/");
    const auto name = consume(address, "[") ? before(address, "]") : before(address, ":");
    return name.ends_with('.') ? name.substr(0, name.size() - 1) : name;
}

void AllowedHosts::allow(std::string_view name) {
    if (!host_name_in(name).empty()) names_.insert(lowered(host_name_in(name)));
}

void AllowedHosts::allow_this_machine() {
    std::array<char, 256> name{};
    if (gethostname(name.data(), name.size() - 1) == 0) allow(name.data());
}

bool AllowedHosts::allows(std::string_view host_header) const {
    const auto name = lowered(host_name_in(host_header));
    return is_ip_address(name) || names_.contains(name);
}

}  // namespace priorfix::web
