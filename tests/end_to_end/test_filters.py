import json

import pytest

from programs import Programs, code, topic

ERROR = "KeyError: 'the widget registry has no such entry'"
SITE = {"categories": [{"id": 1, "name": "Deep Vision", "slug": "vision"},
                       {"id": 2, "name": "Video", "slug": "video", "parent_category_id": 1},
                       {"id": 3, "name": "Text", "slug": "nlp"}]}


@pytest.fixture(scope="module")
def forums(tmp_path_factory):
    programs = Programs(tmp_path_factory.mktemp("filters"))
    answer = {"cooked": "<p>A gadget.</p>", "username": "Ann.Lee", "accepted_answer": True}
    programs.add(
        SITE,
        topic(1, "Gadget", code(ERROR), answer, category_id=1, tags=["cuda", "c++"], views=5, like_count=9,
              created_at="2021-03-01T10:00:00Z", last_posted_at="2025-01-01T00:00:00Z"),
        topic(2, "Two",
              code(ERROR) + "<p>gadget</p>", category_id=2, tags=[{"name": "cuda"}, {"name": "amp"}], views=50,
              closed=True, created_at="2022-03-01T10:00:00Z"),
        topic(3, "Three", code("#include <widget.h>\n@torch.no_grad()\nCUDA error: out of memory\nstd::error::Error"),
              code("error:14090086:SSL in: status: 500 #1 gadget"), category_id=3, views=20, like_count=3,
              created_at="2023-03-01T10:00:00Z", last_posted_at="2024-06-01T00:00:00Z"), forum="one")
    programs.add(topic(4, "Four", code("ValueError: no widget"), category_id=1, like_count=1), forum="two")
    return programs


@pytest.mark.parametrize("query, expected", [
    ("status:solved", {1}), ("Status:Unsolved", {2, 3, 4}), ("-status:solved", {2, 3, 4}), ("status:closed", {2}),
    ("status:open", {1, 3, 4}), ("status:noreplies", {2, 4}), ("OR gadget in:title", {1}), ("gadget in:first", {1, 2}),
    ("#vision", {1, 2}), ("#=vision", {1}), ("#vision:video", {2}), ("#amp", {2}), ("-#vision", {3, 4}),
    ('category:"deep vision"', {1, 2}), ("category:nlp,video", {2, 3}), ("category:1 forum:two", {4}),
    ("tags:cuda", {1, 2}), ("tags:amp,c++", {1, 2}), ("tags:cuda+amp", {2}), ("tag:C++", {1}), ("-tags:cuda", {3, 4}),
    ("@ann.lee", {1}), ("user:Ann.Lee", {1}), ("before:2022-03-01", {1}), ("after:2022-03-01", {2, 3, 4}),
    ("after:2022 before:2023", {2}), ("forum:TWO", {4}), ("error:keyerror", {1, 2}), ("error:builtins.ValueError", {4}),
    ("status:solved OR forum:two", {1, 4}),
])
def test_filters(forums, query, expected):
    assert set(forums.found("widget " + query)) == expected


@pytest.mark.parametrize("order, expected", [("latest", [1, 3, 2]), ("latest_topic", [3, 2, 1]),
                                             ("oldest_topic", [1, 2, 3]), ("likes", [1, 3, 2]), ("views", [2, 3, 1])])
def test_orders(forums, order, expected):
    assert forums.found("widget forum:one order:" + order) == expected


def test_filters_alone_list_the_latest_first(forums):
    assert forums.found("forum:one") == [1, 3, 2]


@pytest.mark.parametrize("query", [
    "CUDA error: out of memory", "#include", "@torch.no_grad", "error::Error", "error:14090086:SSL", "status: 500",
    "#1", '"status:500"'])
def test_code_is_not_mistaken_for_a_filter(forums, query):
    assert forums.found(query) == [3]


@pytest.mark.parametrize("query, named", [("status:solvd", "did you mean status:solved?"), ("in:likes", '"likes"'),
                                          ("order:best", '"best"'), ("after:05/09/2024", '"05/09/2024"'),
                                          ("before:soon", '"soon"'), ("forum:three", "it takes one, two"),
                                          ("tags:cuda,zzz", '"zzz"'), ("category:audio", '"audio"'),
                                          ("user:nobody", '"nobody"'), ("OR status:solved", "OR joins")])
def test_an_unknown_value_is_named(forums, query, named):
    assert named in forums.find("search", "widget " + query, status=2).stderr


def test_an_error_type_that_no_thread_has_is_named_and_finds_nothing(forums):
    assert '"OddError"' in forums.find("search", "error:OddError", status=1).stderr
    assert "did you mean error:keyerror?" in forums.find("search", "error:KeyErorr", status=1).stderr


def test_the_same_filters_narrow_a_match(forums):
    def found(*filters):
        reply = forums.match(ERROR, *(word for one in filters for word in ("--filter", one)), status=(0, 1))
        return {result["topic_id"] for result in reply["results"]}

    assert found() == {1, 2}
    assert found("status:solved") == {1}
    assert found("-status:solved") == found("#vision", "after:2022") == {2}
    assert found("forum:two") == set()
    for wrong in ("widget", "#nothing", "status:odd", "order:likes"):
        assert wrong.split(":")[0] in forums.find("match", "--filter", wrong, stdin=ERROR, status=2).stderr


def test_a_filter_reaches_past_the_best_candidates(fresh):
    fresh.add(*(topic(i, ERROR, code(ERROR)) for i in range(1, 400)), topic(400, "Help", code(ERROR), tags=["rare"]))
    assert [result["topic_id"] for result in fresh.match(ERROR, "--filter", "tags:rare")["results"]] == [400]


def test_filters_hold_across_indexes_that_number_their_forums_differently(forums, fresh):
    fresh.add(topic(9, "Widget"), forum="two")
    assert set(fresh.found("--db", forums.db, "--db", fresh.db, "widget forum:two")) == {4, 9}


def test_category_names_go_to_the_forum_beside_them_or_are_refused(fresh):
    (fresh.folder / "site.json").write_text(json.dumps(SITE))
    (fresh.folder / "a.json").write_text(json.dumps(topic(1, "Widget", category_id=3)))
    fresh.add(topic(2, "Widget", category_id=3), forum="other")
    assert "3 category names" in fresh.index("add", "site.json", "a.json").stdout
    assert fresh.found("#nlp") == [1]
    assert "--forum" in fresh.index("add", "site.json", status=2).stderr
