#include "common/trace/banners.hpp"
#include "tests/common/trace_cases.hpp"

namespace priorfix {

TEST_CASE("the line that matters comes before the banners around it", "[trace]") {
    const auto [paste, cause] = GENERATE(table<std::string, std::string>({
        {"torch._dynamo.exc.BackendCompilerFailed: backend='inductor' raised:\nKeyError: 'gate'\n", "KeyError: 'gate'"},
        {"FAILURE: Build failed with an exception.\n\n* What went wrong:\nExecution failed for task ':shop:merge'.\n"
         "> A failure occurred while executing shop.Merge\n   > Duplicate class shop.Cart found in two modules\n\n"
         "BUILD FAILED in 3s\n",
         "Duplicate class shop.Cart"},
        {"[ERROR] Failed to execute goal on project shop: Could not resolve dependencies for shop -> [Help 1]\n",
         "Could not resolve dependencies for shop"},
        {"APPLICATION FAILED TO START\n***\n\nDescription:\n\nThe till's port 8080 was already in use.\n\nAction:\n",
         "port 8080 was already in use"},
        {"/usr/bin/ld: cannot find -lkiln\ncollect2: error: ld returned 1 exit status\n", "cannot find -lkiln"},
        {"ERROR: In /src/vtkReader.cxx, line 88\nvtkReader (0x55d0): The header of the scan is cut short\n",
         "The header of the scan is cut short"},
        {"  × No solution found when resolving dependencies:\n  ╰─▶ Because kiln needs clay>=2, nothing fits.\n",
         "kiln needs clay>=2"},
        {"fatal: [till]: FAILED! => {\"changed\": false, \"msg\": \"No package matching kiln is available\"}\n",
         "No package matching kiln"},
        {"** (MatchError) no match of right hand side value: :empty\n", "MatchError: no match"},
        {"lua: shop.lua:4: attempt to call a nil value (global 'weigh')\n", "attempt to call a nil value"},
        {"Index exceeds the number of array elements.\n\nError in weigh (line 4)\n", "Index exceeds"},
        {"Traceback (most recent call last):<br>  File &quot;a.py&quot;, line 1, in f<br>KeyError: &#39;gate&#39;<br>",
         "KeyError: 'gate'"},
        {"```\nValueError: the kiln is cold\n``` (edited)\n", "ValueError: the kiln is cold |"},
    }));
    CAPTURE(paste, root_cause_of(paste));
    CHECK(contains(root_cause_of(paste), cause));
}

TEST_CASE("a wrapper alone hides its cause", "[trace]") {
    const auto [paste, hides] = GENERATE(table<std::string, bool>({
        {"collect2: error: ld returned 1 exit status", true},
        {"subprocess.CalledProcessError: Command '['make']' returned non-zero exit status 2.", true},
        {"Segmentation fault (core dumped)", true},
        {"ValueError: the kiln is cold", false},
    }));
    CAPTURE(paste);
    CHECK(hides_its_cause(parse_errors(paste).at(0)) == hides);
}

}  // namespace priorfix
