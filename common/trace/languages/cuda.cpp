#include "common/text/pattern.hpp"
#include "common/trace/exception_header.hpp"
#include "common/trace/languages/parsers.hpp"

namespace priorfix {
namespace {

/// Every thread of a kernel prints the same assertion.
std::size_t parse_kernel_assertion(Transcript& lines, std::size_t at) {
    static const Pattern assertion{
        "thread: [",
        R"((?:(\w+\.cuh?):\d+: (?:void )?([\w:]+).*)?block: \[[\d,]+\], thread: \[[\d,]+\] (Assertion .*))"};
    const auto found = assertion.find(lines[at]);
    if (!found) return at;
    ParsedError error{.language = "native", .message = std::string(found[3]), .role = ErrorRole::wrapper};
    push_frame(error.frames, {std::string(found[2]), std::string(found[1])});
    auto end = at + 1;
    while (lines[end].ends_with(found[3])) ++end;
    lines.add(std::move(error), at, end);
    lines.found().back().is_detail = true;
    return end;
}

}  // namespace

std::size_t parse_cuda(Transcript& lines, std::size_t at) {
    static const Pattern nccl{"NCCL WARN ", R"(NCCL WARN (.+))"};
    static const Pattern watchdog{"Watchdog caught", R"(Watchdog caught collective operation timeout.*)"};
    static const Pattern library_check{"THCudaCheck FAIL", R"(error=\d+ : .+)"};
    const auto line = lines[at];
    // PyTorch adds this advice to every CUDA error.
    if (starts_with_any(line, {"CUDA kernel errors might be", "For debugging consider passing",
                               "Compile with `TORCH_USE", "Compile with TORCH_USE", "Exception raised from "})) {
        return at + 1;
    }
    if (const auto end = parse_kernel_assertion(lines, at); end != at) return end;

    auto message = nccl.find(line)[1];
    if (message.empty()) message = library_check.find(line)[0];
    if (message.empty()) message = watchdog.find(line)[0];
    if (message.empty() || find_exception_header(line)) return at;
    return lines.add({.language = "native", .message = std::string(message), .role = ErrorRole::symptom}, at, at + 1);
}

}  // namespace priorfix
