#include "common/cooked/blocks.hpp"
#include "common/cooked/markdown.hpp"
#include "tests/support/catch.hpp"

using namespace priorfix;

TEST_CASE("only the author's words are the author's", "[cooked]") {
    const auto [html, expected] = GENERATE(table<std::string, std::string>({
        {"<p>a<br>\nb &amp; <em>c</em>d</p><p>e</p>", "a\nb & cd\n\ne"},
        {"<pre><code class=\"lang-auto\">if x:\n\n    y &lt; 1\n</code></pre>", "if x:\n\n    y < 1"},
        {R"(<aside class="quote"><div class="title">ann:</div><blockquote><p>hers</p></blockquote></aside><p>mine</p>)",
         "mine"},
        {R"(<aside class="onebox"><article><h3>theirs</h3></article></aside><blockquote><p>my log</p></blockquote>)",
         "my log"},
        {R"(<p>ok <img class="emoji" alt=":smile:" title=":smile:" src="/e.png"></p>)", "ok"},
        {R"(<p><div class="lightbox-wrapper"><a class="lightbox" href="/a"><img alt="shot"><div class="meta">shot 41 KB</div></a></div></p>)",
         ""},
        {"<details><summary>Log</summary><p>line</p></details>", "Log\n\nline"},
        {"<table><tr><th>a</th>\n<th>b</th></tr></table>", "a | b"},
        {"<p>line 9, in <strong>init</strong> is <strong>bold</strong></p>", "line 9, in __init__ is bold"},
        {"<p><del>Delete it.</del> Keep it.</p>", "~~Delete it.~~ Keep it."},
        {"<script>alert(1)</script>bare é text", "bare é text"},
    }));
    CAPTURE(html);
    CHECK(parse_cooked(html).own_text() == expected);
}

TEST_CASE("Markdown keeps structure and makes no markup of text", "[cooked]") {
    const auto [html, expected] = GENERATE(table<std::string, std::string>({
        {"<p>Use <code>x_y</code>:</p><pre><code class=\"lang-python\">a\n  b</code></pre>",
         "Use `x_y`:\n\n```python\na\n  b\n```"},
        {"<table><td><code>a     </code></td><td><code>b</code></td></table>", "|  |  |\n| --- | --- |\n| `a` | `b` |"},
        {R"(<table><tr><th></th><th>a|b</th></tr><tr><td></td><td><img class="emoji" alt=":x:"></td></tr></table>)",
         "|  | a\\|b |\n| --- | --- |\n|  | ❌ |"},
        {R"(<table><tr><th rowspan="2">a</th><th colspan="2">b</th><th>c</th></tr><tr><td><p>d</p><p>e</p></td></table>)",
         "| a | b |  | c |\n| --- | --- | --- | --- |\n|  | d e |"},
        {"<table><tr><td>only</td></tr><tr><td>layout</td></tr></table>", "only\nlayout"},
        {"<p><s>Use <code>-f</code> now. </s>Use ~~this.</p>", "~~Use `-f` now.~~ Use \\~~this."},
        {"<del><p>a</p><pre>rm x</pre></del><p>b</p>", "~~a~~\n\n```\n~~rm x~~\n```\n\nb"},
        {"<p>10<sup>-5</sup> H<sub>2</sub>O e<sup>x+y</sup> 2<sup>nd</sup> <sup>small print</sup></p>",
         "10⁻⁵ H₂O e^(x+y) 2nd small print"},
        {R"(<p><img class="emoji" alt=":+1:t2:"> and <img class="emoji" alt=":walrus:"></p>)", "👍 and :walrus:"},
        {R"(<p>x = <span class="chcklst-box fa"></span> here</p>)", "x = [] here"},
        {R"(<a class="lightbox" href="/full.png"><img src="/small.png"><div class="meta">41 KB</div></a>)",
         "[image](https://f.example/full.png)"},
        {R"(<a href="https://a.example/"> <img src="/badge.png"> </a>)", "[image](https://a.example/)"},
        {R"(<div class="lazyYT" data-youtube-id="abc" data-youtube-title="A tour"></div>)",
         "[video: A tour](https://www.youtube.com/watch?v=abc)"},
        {"<div data-video-id=\"1\">\n <a href=\"https://v.example/1\">\n <img src=\"/t.jpg\" title=\"A tour\">\n </a></div>",
         "[video: A tour](https://v.example/1)"},
        {R"(<video><source src="/a.mp4"><a href="/a.mp4">a.mp4</a></video> then)",
         "[video](https://f.example/a.mp4) then"},
        {R"(<div data-video-src="/a.mp4"></div><audio src="/a.ogg">no sound</audio>)",
         "[video](https://f.example/a.mp4)\n\n[audio](https://f.example/a.ogg)"},
        {R"(<iframe src="https://p.example/1" title="Demo"></iframe>)", "[embed: Demo](https://p.example/1)"},
        {"<pre><code>```\nx</code></pre>", "````\n```\nx\n````"},
        {"<ol><li>one</li><li>two<ul><li>deep</li></ul></li></ol>", "1. one\n2. two\n   - deep"},
        {"<h2>Setup</h2><blockquote><p>a<br>b</p></blockquote>", "## Setup\n\n> a\n> b"},
        {R"(<p><a href="/t/x/9">that</a></p>)", "[that](https://f.example/t/x/9)"},
        {R"x(<p><a href="javascript:go()">click</a> &lt;script&gt; [a](b)</p>)x", R"(click \<script> [a\](b))"},
        {"<pre class=\"onebox\"><code><ol>\n <li>a</li>\n <li>  b</li>\n</ol></code></pre>", "```\na\n  b\n```"},
    }));
    CHECK(to_markdown(parse_cooked(html).blocks, "https://f.example/sub") == expected);
}

TEST_CASE("links come from the author's anchors, previews and quotes", "[cooked]") {
    const auto post =
        parse_cooked(R"(<a href="https://a.example">a</a><a class="mention" href="/u/x">@x</a>)"
                     R"(<aside class="quote" data-topic="9" data-post="2"><a href="/inner">t</a></aside>)");
    CHECK(post.links == Strings{"https://a.example", "/t/9/2"});
}
