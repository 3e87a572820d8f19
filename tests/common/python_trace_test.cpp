#include "tests/common/trace_cases.hpp"

TEST_CASE("Python's root cause is found in each of its forms", "[trace]") {
    const std::string heading = "Traceback (most recent call last):\n";
    const std::string outer = "  File \"a.py\", line 1, in outer\n    inner()\n";
    const std::string inner = "  File \"/lib/b.py\", line 2, in inner\n    x[k]\n    ~^^^\n";
    const auto [paste, expected] = GENERATE_COPY(table<std::string, std::string>({
        {heading + outer + inner + "KeyError: 'k'\nbye\n", "python | KeyError: 'k' | inner outer"},
        {heading + inner + "socket.timeout: timed out", "python | socket.timeout: timed out | inner"},
        {heading + outer + "queue.Full\ndone", "python | queue.Full | outer"},
        {heading + outer + inner, "python |  | inner outer"},
        {"    inner()\n" + inner + "KeyError: 0", "python | KeyError: 0 | inner"},
        {heading + inner + "KeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\n" +
             heading + outer + "AppError: no",
         "python | KeyError: 1 | inner"},
        {heading + outer + "OSError: Caught OSError in DataLoader worker process 3.\nOriginal " + heading + inner +
             "OSError: bad image",
         "python | OSError: bad image | inner"},
        {"m.py:4: UserWarning: careful\n  warn()\n" + heading + outer + "ValueError: no",
         "python | ValueError: no | outer"},
        {heading + outer + "RuntimeError: Error(s) in loading:\n\tsize mismatch for w\n",
         "python | RuntimeError: Error(s) in loading:\nsize mismatch for w | outer"},
        {"ZeroDivisionError   Traceback (most recent call last)\nCell In[2], line 1\n----> 1 f()\n\nFile ~/m.py:3, in Net.f(self)\n----> 3 1/0\n\nZeroDivisionError: division by zero",
         "python | ZeroDivisionError: division by zero | Net.f <module>"},
        {"____ test_sum ____\n\n    def test_sum():\n>       assert add(1) == 3\nE       assert 2 == 3\n\nt.py:4: AssertionError",
         "python | AssertionError: assert 2 == 3 | test_sum"},
        {"╭── Traceback (most recent call last) ──╮\n│ /a/long/ │\n│ m.py:3 in go │\n│ ❱ 3 │ x() │\n╰──╯\nOSError: no",
         "python | OSError: no | go"},
        {"  + Exception Group " + heading + "  | ExceptionGroup: two (1 sub-exception)\n  +-+---- 1 ----\n    | " +
             heading + "    |   File \"a.py\", line 1, in leaf\n    | TypeError: no\n    +----",
         "python | TypeError: no | leaf"},
        {"Fatal Python error: Bus error\n\nThread 0x01 (most recent call first):\n  File \"a.py\", line 1 in idle\n\nCurrent thread 0x02 (most recent call first):\n  File \"a.py\", line 2 in hot\n  File \"a.py\", line 3 in main",
         "python | Bus error | hot main"},
        {heading + "File “a.py”, line 5, in \nNet()\nFile “a.py”, line 2, in init\nraise TypeError(\nTypeError: can’t",
         "python | TypeError: can't | init <module>"},
        {"I keep getting ValueError: too many values", "python | ValueError: too many values | "},
    }));
    CAPTURE(paste);
    CHECK(root_cause_of(paste) == expected);
}

TEST_CASE("a kernel's assertion tells device-side asserts apart", "[trace]") {
    const auto errors = priorfix::parse_errors(
        "k.cu:9: gather: block: [0,0,0], thread: [1,0,0] Assertion `i < n` failed.\n"
        "RuntimeError: CUDA error: device-side assert triggered\nCUDA kernel errors might be asynchronously reported.");
    CHECK(errors.at(0).signature == "CUDA error: device-side assert triggered; Assertion i < n failed");
}

TEST_CASE("code, prose and measurements are no errors", "[trace]") {
    const std::string paste =
        GENERATE("try:\n    f()\nexcept ValueError:\n    raise RuntimeError(\"failed: no such file\")",
                 "def f():\n    \"\"\"Does it.\n\n    Raises:\n        KeyError: If it is missing.\n    \"\"\"",
                 "try { f(); } catch (IOException e) {\n  throw new IllegalStateException(\"cannot read\");\n}",
                 "if err != nil {\n\treturn fmt.Errorf(\"failed to open: %w\", err)\n}",
                 "My training error goes down, but I cannot tell why. Is that a ValueError?",
                 "epoch 3 MeanSquaredError: 0.031\nTest Error: 12.5%\n5 passed, 0 failed");
    CAPTURE(paste);
    CHECK(root_cause_of(paste).empty());
}
