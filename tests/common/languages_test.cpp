#include "tests/common/trace_cases.hpp"

namespace priorfix {

TEST_CASE("JVM: the last cause wins") {
    CHECK(root_cause_of("Exception in thread \"main\" java.lang.RuntimeException: could not start\n"
                        "\tat shop.App.main(App.java:9)\n"
                        "Caused by: java.io.FileNotFoundException: stock.csv (No such file or directory)\n"
                        "\tat java.base/java.io.FileInputStream.open0(Native Method)\n"
                        "\tat shop.Stock.load(Stock.java:31)\n\t... 1 more\n") ==
          "jvm | java.io.FileNotFoundException: stock.csv (No such file or directory) | "
          "java.io.FileInputStream.open0 shop.Stock.load");
}

TEST_CASE(".NET: the inner exception wins") {
    CHECK(root_cause_of("System.AggregateException: One or more errors occurred. ---> "
                        "System.InvalidOperationException: Sequence contains no elements\n"
                        "   at System.Linq.Enumerable.First[TSource](IEnumerable`1 source)\n"
                        "   at Shop.Cart.Total() in C:\\src\\Cart.cs:line 14\n"
                        "   --- End of inner exception stack trace ---\n"
                        "   at Shop.Program.Main(String[] args)\n") ==
          "dotnet | System.InvalidOperationException: Sequence contains no elements | "
          "System.Linq.Enumerable.First Shop.Cart.Total");
}

TEST_CASE("Each language gives its message and its failing frame") {
    struct Case {
        std::string paste, language, message, function;
    };
    const std::vector<Case> cases{
        {"TypeError: cart.items is not iterable\n    at total (/srv/cart.js:4:18)\n    at main (/srv/app.js:9:3)",
         "javascript", "cart.items is not iterable", "total"},
        {"panic: runtime error: index out of range [3] with length 2\n\ngoroutine 1 [running]:\n"
         "main.pick(...)\n\t/src/main.go:7\nmain.main()\n\t/src/main.go:12 +0x1d\nexit status 2",
         "go", "index out of range", "main.pick"},
        {"thread 'main' panicked at src/main.rs:4:5:\nattempt to divide by zero\nstack backtrace:\n"
         "   0: shop::split\n             at ./src/main.rs:4:5",
         "rust", "attempt to divide by zero", "shop::split"},
        {"Program received signal SIGSEGV, Segmentation fault.\n#0  0x000055555555513d in tally (p=0x0) at a.c:3\n"
         "#1  0x0000555555555156 in main () at a.c:8",
         "native", "Segmentation fault", "tally"},
        {"==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x602000000010 at pc 0x4f bp 0x7 sp 0x7\n"
         "READ of size 4 at 0x602000000010 thread T0\n    #0 0x4f5a1b in tally /src/a.c:3:10",
         "native", "heap-use-after-free", "tally"},
        {"cart.rb:3:in `total': undefined method `sum' for nil:NilClass (NoMethodError)\n\tfrom cart.rb:7:in `<main>'",
         "ruby", "undefined method", "total"},
        {"PHP Fatal error:  Uncaught DivisionByZeroError: Division by zero in /srv/cart.php:4\nStack trace:\n"
         "#0 /srv/cart.php(9): share(1, 0)\n#1 {main}",
         "php", "Division by zero", "share"},
        {"ERROR: DomainError with -1.0:\nStacktrace:\n [1] root(x::Float64)\n   @ Main ./cart.jl:2", "julia", "-1.0",
         "root"},
        {"Error in total(cart) : object 'price' not found\nExecution halted", "r", "object 'price' not found", "total"},
        {"a.cpp:4:3: error: 'cart' was not declared in this scope\nmake: *** [Makefile:2: a] Error 1", "compiler",
         "was not declared", ""},
        {"/usr/bin/ld: a.o: in function `main':\na.c:(.text+0x9): undefined reference to `tally'\n"
         "collect2: error: ld returned 1 exit status",
         "compiler", "undefined reference", ""},
        {"CMake Error at CMakeLists.txt:5 (find_package):\n  Could not find a package configuration file", "compiler",
         "Could not find a package", ""},
        {"fatal: refusing to merge unrelated histories", "unknown", "refusing to merge", ""},
    };
    for (const auto& one : cases) {
        CAPTURE(one.paste);
        const auto errors = parse_errors(one.paste);
        REQUIRE_FALSE(errors.empty());
        CHECK(errors[0].language == one.language);
        CHECK(contains(errors[0].headline(), one.message));
        if (one.function.empty()) continue;
        REQUIRE_FALSE(errors[0].frames.empty());
        CHECK(errors[0].frames[0].function == one.function);
    }
}

TEST_CASE("Code that raises or catches is no error") {
    CHECK(root_cause_of("try {\n  run();\n} catch (IOException e) {\n  throw new IllegalStateException(\"no\");\n}")
              .empty());
    CHECK(root_cause_of("try:\n    run()\nexcept KeyError:\n    raise ValueError(\"bad key\")").empty());
}

}  // namespace priorfix
