import random
import re

import pytest

from programs import Programs, code, topic


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    programs = Programs(tmp_path_factory.mktemp("search"))
    programs.add(
        topic(1, "Loading checkpoints", code("model.load_state_dict(saved)")),
        topic(2, "A dict of the state", "<p>I load it; the loader has data.</p>"),
        topic(3, "Python layers", code("torch.nn.Linear(3, 4)") + "<p>A DataLoader in C</p>"),
        topic(4, "Native layers", code("torch::nn::Linear fc;") + "<p>A dataloader in C++</p>"),
        topic(5, "Café crashes", "<p>It ran <b>out of</b> memory at 0x7ffe12345678 on Windows.</p>"),
        topic(6, "Memory", "<p>Out with it: the memory of Linux.</p>", "<p>Try NOT to crash.</p>"),
        topic(7, "训练时显存不足", "<p>モデルの読み込みに失敗しました</p>"),
        topic(8, "Linking", code("gcc main.c -lpthread\npip install --no-cache-dir x\nexit code -11")),
        topic(9, "Compiling", "<p>gcc and pip. 存在显示</p>"))
    return programs


@pytest.mark.parametrize("query, expected", [
    ("crashing memory", {5, 6}), ("checkpoint loaded", {1}), ("memory banana", set()),
    ('"out of memory"', {5}), ("“out of memory”", {5}), ('"memory out"', set()), ('"crash"', {6}),
    ("memory -windows", {6}), ('memory -"out of memory"', {6}), ("layers -nn.Linear", set()),
    ("windows OR checkpoint", {1, 5}), ("memory windows OR checkpoint", {5}), ("memory AND linux", {6}),
    ('"out of memory" OR state_dict', {1, 5}), ("check*", {1}), ("torch.nn.Lin*", {3, 4}), ("layers -nat*", {3}),
    ("load_state_dict", {1}), ("state_dict", {1}), ("StateDict", {1}), ("LOAD_STATE_DICT()", {1}),
    ("data loader", {2, 3, 4}), ("DataLoader", {3, 4}), ("dataloaders", {3, 4}), ("C++", {4}), ("layers c", {3}),
    ("cafe", {5}), ("CAFÉ", {5}), ("显存", {7}), ("显存训练", {7}), ("読み込み失敗", {7}),
    ("-linux OR )", {6}), ("0x7FFE12345678", {5}), ("0x7ffe12345679", set()), ("NOT crash", {6}),
    ("gcc -lpthread", {8}), ('gcc -"lpthread"', {9}), ("pip --no-cache-dir", {8}), ("code -11", {8}), ("-linux", {6}),
])
def test_syntax(forum, query, expected):
    assert set(forum.found("--", query)) == expected


def test_an_exclusion_needs_no_double_dash(forum):
    assert forum.found("memory", "-windows", "-n3") == [6]


def test_parentheses_are_said_not_to_group(forum):
    assert forum.found("memory -(windows)") == [6]
    assert "do not group" in forum.search("(memory linux) OR (gcc pip)")["notes"][-1]
    assert forum.search("torch.nn.Linear (3, 4)")["notes"] == []


def test_code_exactly_as_typed_comes_first(forum):
    assert forum.found("torch::nn::Linear") == [4, 3]
    assert forum.found("torch.nn.Linear") == [3, 4]


def test_no_punctuation_is_an_error(forum):
    chance = random.Random(4)
    pieces = [*"\"'()[]{}<>*-+:#@\\/|&!?.,=~^%$ ", "memory", "error:", "::", "é", "显"]
    for query in [
            '"', "???", "-", "*", "OR", "a OR", "OR a", *("".join(chance.choices(pieces, k=6)) for _ in range(60))]:
        forum.search("--", query + " .")


def test_a_query_past_the_limit_or_missing_is_refused(forum):
    assert "limit of 4,096 bytes" in forum.find("search", "a " * 3000, status=2).stderr
    assert "give something" in forum.find("search", status=2).stderr


def test_titles_and_solved_threads_rank_higher(fresh):
    body = "<p>The widget hangs.</p>"
    fresh.add(topic(1, "Help", body, "<p>Hm.</p>"),
              topic(2, "Help", body, {"cooked": "<p>Hm.</p>", "accepted_answer": True}),
              topic(3, "Widget", "<p>It hangs.</p>", "<p>Hm.</p>"))
    assert fresh.found("widget") == [3, 2, 1]


def test_without_a_match_the_nearest_are_only_a_hint(forum):
    done = forum.find("search", "memory", "linux", "banana", status=1)
    assert done.stdout.startswith("The closest threads")
    assert "no thread has all of these words" in done.stderr
    assert done.stderr.index("f:6  Memory (lacks banana)") < done.stderr.index("f:5")
    assert forum.search("memory linux banana")["nearest"][0]["missing"] == ["banana"]


@pytest.mark.parametrize("query, meant", [
    ("chekpoints -linux", "checkpoints -linux"), ("load_state_dcit", "load_state_dict"), ("Emmory", "Memory"),
    ("memory", None), ("zzzzzz", None), ("chec*", None)])
def test_did_you_mean(forum, query, meant):
    assert forum.search(query)["did_you_mean"] == meant
    assert (f"did you mean: {meant}" in forum.find("search", query, status=(0, 1)).stderr) == bool(meant)


def test_the_snippet_is_from_the_best_post_and_the_answer_starts_below_it(fresh):
    fresh.add(
        topic(1, "Help", "<p>A widget.</p>",
              "<p>" + "Filler. " * 80 + "Both widgets hang here. " + "More. " * 80 + "</p>",
              {"cooked": "<p>Turn it off. " + "Then on. " * 80 + "</p>", "accepted_answer": True}))
    [result] = fresh.search("widget hangs")["results"]
    assert result["snippet_post_number"] == 2
    assert [part["text"] for part in result["snippet_parts"] if part["match"]] == ["widgets", "hang"]
    assert "".join(part["text"] for part in result["snippet_parts"]) == result["snippet"]
    text = fresh.find("search", "--color", "always", "widget hangs").stdout
    assert "\x1b[1;33mwidgets\x1b[0m" in text
    assert re.search(r"Answer:.* Turn it off\. .{50,140}…\n", text)


@pytest.mark.parametrize("query", ["widget", '"red widget"', "widget order:views"])
def test_pages_neither_overlap_nor_leave_gaps(fresh, query):
    fresh.add(*(topic(i, "Help", "<p>" + ("red widget " if i % 3 == 0 else "widget red. x ") * (i % 7 + 1) +
                      "</p>", views=i % 9) for i in range(1, 151)))
    whole = fresh.found("--limit", 1000, query)
    assert len(whole) == (50 if "red" in query else 150)
    pages = [fresh.search("--limit", 35, "--offset", offset, query) for offset in range(0, len(whole), 35)]
    assert [result["topic_id"] for page in pages for result in page["results"]] == whole
    assert [page["has_more"] for page in pages] == [True] * (len(pages) - 1) + [False]
    assert "past the" in fresh.find("search", "--offset", 500, query, status=1).stderr


def test_a_long_thread_is_read_as_far_as_the_query_needs(fresh):
    fresh.add(topic(1, "Help", *["<p>" + "A widget is red. " * 100 + "</p>"] * 9, "<p>The red widget hangs.</p>"))
    assert fresh.found('"red widget"') == [1]
    assert fresh.found('widget -"widget hangs"') == []
    assert fresh.search("widget hangs")["results"][0]["snippet_post_number"] == 10


def test_a_prefix_of_too_many_words_says_so(fresh):
    fresh.add(topic(1, "Help", "<p>" + " ".join(f"w{i}" for i in range(1100)) + "</p>"))
    assert "only for the commonest 1,000 words" in fresh.find("search", "w*").stderr


def test_one_line_a_result(fresh):
    fresh.add(topic(1, "A\ttabbed\nwidget"), topic(2, "Widget"), options=("--url", "https://forum.example"))
    assert fresh.find("search", "--oneline", "widget").stdout.splitlines() == [
        "f:2\tunmarked\t2024-01-01\tWidget\thttps://forum.example/t/topic-2/2",
        "f:1\tunmarked\t2024-01-01\tA tabbed widget\thttps://forum.example/t/topic-1/1"]


def test_the_forms_of_a_word_can_end_in_the_same_thread(sample):
    assert sample.search("-n3", "R u n d* n")["nearest"][0]["missing"] == ["R", "u"]


@pytest.mark.parametrize("text, phrase", [
    ("call load_state_dict now", "state dict"), ("my DataLoader worker", "dataloader worker"),
    ("my DataLoader worker", "loader worker"), ("the iOS version", "the ios version"),
    ("to re-run the log-in page", "to rerun the login page"), ("a conv 2d layer", "a conv_2d layer"),
    ("at 0x7f3a2b1c4d5e in main", "at 0x7f3a2b1c4d5e in"), ("<b>Über</b>\nälles", "uber alles"),
    ("is 1.13 old", "is 1.13 old"), ("显存不足了", "显存不足"),
])
def test_a_phrase_is_found_however_its_words_are_split(fresh, text, phrase):
    fresh.add(topic(1, "One", "<p>Other words.</p>" * 400, f"<p>{text}</p>"),
              topic(2, "Two", "<p>" + " walrus ".join(reversed(phrase.split(" "))).replace("存", "存 x ") + "</p>"))
    assert fresh.found(f'"{phrase}"') == [1]
