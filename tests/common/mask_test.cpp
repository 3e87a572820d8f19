#include "common/trace/mask.hpp"

#include "common/trace/parse.hpp"
#include "tests/support/catch.hpp"

using namespace priorfix;

TEST_CASE("masking hides per-run values and keeps diagnostic ones", "[trace]") {
    const auto [message, expected] = GENERATE(table<std::string, std::string>({
        {"segfault at 0x7ffd5e8c", "segfault at <hex>"},
        {"no route to 192.0.2.7:8080", "no route to <n>"},
        {"Tried to allocate 1.50 GiB on cuda:3", "Tried to allocate <size> on cuda:<n>"},
        {"shape '[-1, 3, 28]' and (8x16)", "shape '[<n>]' and (<n>)"},
        {"[Errno 13] Permission denied: 'a.txt'", "[Errno 13] Permission denied: '<path>'"},
        {R"(cannot open C:\Program Files (x86)\App\data.bin now)", "cannot open <path> now"},
        {"cannot load /opt/lib/libfoo.so", "cannot load libfoo.so"},
        {"Cannot find module 'lodash/fp/get'", "Cannot find module 'lodash/fp/get'"},
        {"failed (exitcode: -9) pid: 77", "failed (exitcode: -9) pid: <n>"},
        {"HRESULT 0x80004005 from conv2d on 3D float32", "HRESULT 0x80004005 from conv2d on 3D float32"},
        {"404 Client Error for url: https://a.example/x", "404 Client Error for url: <url>"},
        {"job 0f8fad5b-d9cb-469f-a165-70867728950e died", "job <hex> died"},
    }));
    CHECK(mask_message(message) == expected);
}

TEST_CASE("signatures are equal exactly for the same failure", "[trace]") {
    const auto [a, b, same] = GENERATE(table<std::string, std::string, bool>({
        {"IndexError: index 7 is out of bounds for size 3",
         "[rank2]: IndexError: index -12 is out of bounds for size 10", true},
        {"RuntimeError: CUDA out of memory. Tried to allocate 2 GiB (GPU 0)",
         "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3.5 MiB. See docs.", true},
        {"NameError: name 'x' is not defined", "NameError: name ‘x’ is not defined", true},
        {"ImportError: No module named 'a'", "ImportError: No module named 'b'", false},
        {"TypeError: expected int but got str", "TypeError: expected str but got int", false},
        {"Error: getaddrinfo ENOTFOUND till.example", "Error: getaddrinfo ENOTFOUND shop.example", true},
        {"ld: cannot find -lkiln", "ld: cannot find -lkiln: No such file or directory", true},
        {"TypeError: f() takes 2 arguments but 3 were given", "TypeError: A.f() takes 1 arguments but 2 were given",
         true},
        {"java.lang.NoClassDefFoundError: com/shop/Cart", "java.lang.NoClassDefFoundError: com/shop/Till", false},
        {"KeyError: 'x'", "ValueError: 'x'", false},
        {"call failed with error code 3", "call failed with error code 30", false},
    }));
    CAPTURE(a, b);
    CHECK((parse_errors(a).at(0).signature == parse_errors(b).at(0).signature) == same);
}
