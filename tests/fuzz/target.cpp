#include <cstddef>
#include <cstdint>

#include "tests/properties/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    priorfix::properties::PRIORFIX_CHECK({reinterpret_cast<const char*>(data), size});
    return 0;
}
