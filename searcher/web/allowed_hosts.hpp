#pragma once

#include <set>
#include <string>
#include <string_view>

namespace priorfix::web {

/// The host in a Host header or a URL, without port and brackets.
[[nodiscard]] std::string_view host_name_in(std::string_view address);

/// A page on another site can point its own name at this server and then read it, so only known names are answered.
/// An IP address cannot be pointed anywhere, so all are allowed.
class AllowedHosts {
public:
    void allow(std::string_view name);
    void allow_this_machine();
    [[nodiscard]] bool allows(std::string_view host_header) const;

private:
    std::set<std::string> names_{"localhost"};
};

}  // namespace priorfix::web
