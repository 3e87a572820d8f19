"""What is offered as the fix, and how sure a match claims to be."""
import json

from programs import TRACEBACK, code, topic

ERROR = "LedgerError: the walrus account is frozen until audit"
OTHER = "QuotaError: penguin storage has run over its allowance"


def best(programs, paste=ERROR):
    return programs.match(paste)["results"][0]


def by_asker(text):
    return {"cooked": f"<p>{text}</p>", "username": "asker"}


def test_an_unknown_error_has_no_known_match(sample):
    paste = "ValueError: the tensor of walruses is frozen until audit"
    assert sample.match(paste, status=1)["results"] == []
    assert "No known match" in sample.find(stdin=paste, status=1).stdout
    assert {result["match"] for result in sample.match(paste, "--all", status=1)["results"]} == {"weak"}


def test_another_missing_name_is_only_similar(fresh):
    fresh.add(topic(1, "Import fails", code("ModuleNotFoundError: No module named 'walrus'")))
    assert best(fresh, "ModuleNotFoundError: No module named 'walrus'")["match"] == "same"
    results = fresh.match("ModuleNotFoundError: No module named 'penguin'", "--all", status=(0, 1))["results"]
    assert results[0]["match"] != "same"


def test_of_equal_matches_the_solved_one_is_first(fresh):
    fresh.add(*[topic(id, "Frozen", code(ERROR), {"cooked": "<p>Thaw it.</p>", "accepted_answer": id == 2})
                for id in (1, 2, 3)], topic(4, "Frozen", code(ERROR), *["<p>Same here.</p>"] * 9))
    assert best(fresh)["topic_id"] == 2


def test_an_answer_that_only_points_shows_the_other_threads_answer(fresh):
    pointer = {"cooked": '<p>See <a href="/t/topic-2/2">this</a>.</p>', "accepted_answer": True}
    fresh.add(topic(1, "Frozen", code(ERROR), pointer),
              topic(2, "Audits", "<p>How?</p>", {"cooked": "<p>Thaw it.</p>", "accepted_answer": True}))
    answer = best(fresh)["answer"]
    assert (answer["kind"], answer["topic_id"], answer["text"]) == ("linked", 2, "Thaw it.")
    assert "Linked answer" in fresh.find(stdin=ERROR).stdout


def test_a_thread_closed_as_a_duplicate_shows_the_originals_answer(fresh):
    notice = {"cooked": '<p>Duplicate of <a href="/t/topic-2/2">Audits</a></p>', "post_type": 3,
              "action_code": "closed.enabled"}
    fresh.add(topic(1, "Frozen", code(ERROR), notice, closed=True),
              topic(2, "Audits", "<p>How?</p>", {"cooked": "<p>Thaw it.</p>", "accepted_answer": True}))
    assert best(fresh)["answer"]["kind"] == "linked"


def test_a_thanked_reply_is_likely_and_never_called_accepted(fresh):
    fresh.add(topic(1, "Frozen", code(ERROR), "<p>Thaw it.</p>", by_asker("Thanks, that worked!")),
              topic(2, "Full", code(OTHER), "<p>Delete it.</p>", by_asker("Thanks, but I still get it.")))
    result = best(fresh)
    assert (result["solved"], result["answer"]["kind"], result["answer"]["post_number"]) == (False, "likely", 2)
    text = fresh.find(stdin=ERROR).stdout
    assert "Likely answer" in text and "Accepted answer" not in text
    assert best(fresh, OTHER)["answer"] is None


def test_a_clearly_most_liked_reply_is_likely(fresh):
    liked = {"cooked": "<p>Thaw it.</p>", "actions_summary": [{"id": 2, "count": 5}]}
    fresh.add(topic(1, "Frozen", code(ERROR), "<p>Same here.</p>", liked))
    assert best(fresh)["answer"]["post_number"] == 3


def test_an_error_in_a_later_reply_points_to_it_and_to_its_answer(fresh):
    fresh.add(topic(1, "Accounts", "<p>How?</p>", "<p>Like so.</p>", code(ERROR),
                    {"cooked": "<p>Thaw it.</p>", "reply_to_post_number": 3}))
    matched = best(fresh)["matched"]
    assert (matched["post_number"], matched["reply"]["post_number"]) == (3, 4)
    text = fresh.find(stdin=ERROR).stdout
    assert "Post 3 has" in text and "Thaw it." in text


def test_versions_stand_beside_the_pastes_own(fresh):
    fresh.add(topic(1, "Frozen", "<p>On PyTorch 1.4 and Python 3.6:</p>" + code(ERROR)))
    paste = f'Traceback (most recent call last):\n  File "/usr/lib/python3.11/a.py", line 1, in f\n{ERROR}'
    assert "torch 1.4, python 3.6 (yours: 3.11)" in fresh.find(stdin=paste).stdout
    assert fresh.match(paste)["versions"] == [{"name": "python", "version": "3.11"}]


def test_explain_accounts_for_the_order(sample):
    results = json.loads(sample.find("match", "--json", "--explain", "--all", TRACEBACK).stdout)["results"]
    sums = [sum(part["value"] * part["weight"] for part in result["explain"]) for result in results]
    assert len(sums) > 1 and sums == sorted(sums, reverse=True)
    assert "the same signature" in sample.find("match", "--explain", TRACEBACK).stdout
