import pytest

from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus

TEXT = "😀快讯\n甲和乙没有被捕。\n丙递交了辞呈。\n"
ANNOTATIONS = """T1\tPER {0} {1}\t甲
T2\tPER {2} {3}\t乙
T3\tArrest {5} {7}\t被捕
E1\tArrest:T3 Person:T1 Person2:T2
A1\tNegation E1
R1\tFriend Arg1:T1 Arg2:T2\t
#1\tAnnotatorNotes T1\ta note
"""
ARREST = ("Arrest", "被捕", "negated", "Person:甲", "Person:乙")


def annotations(start=4):
    return ANNOTATIONS.format(*range(start, start + 8))


@pytest.fixture
def pair(saved):
    def save(annotations, text=TEXT, name="news/a"):
        saved(text, f"{name}.txt")
        return saved(annotations, f"{name}.ann")

    return save


def test_events_entities_and_what_is_left(pair, tmp_path, outline):
    more = "T4\tResign 14 16;17 19\t递交 辞呈\nE2\tResign:T4 Cause:E1\nE3\tArrest:T3 \n"
    pair("", name="b")
    pair(annotations() + more)
    empty, document = read_corpus(tmp_path)
    assert (empty.id, empty.events, document.id, document.text) == ("b", [], "news/a", TEXT)
    assert outline(document) == [ARREST, ("Arrest", "被捕", "actual"), ("Resign", "递交了辞呈", "actual", "Cause:被捕")]
    assert [(each.type, each.text, each.extra["id"]) for each in document.entities] == [
        ("PER", "甲", "T1"),
        ("PER", "乙", "T2"),
    ]
    assert [line[:2] for line in document.extra["other_annotations"]] == ["R1", "#1"]


@pytest.mark.parametrize(
    "bom, newline, start", [("", "\r\n", 4), ("", "\r\n", 5), ("", "\n", 5), ("\ufeff", "\n", 4), ("\ufeff", "\r\n", 6)]
)
def test_offsets_hold_however_the_files_were_saved(pair, outline, bom, newline, start):
    path = pair(*(bom + each.replace("\n", newline) for each in (annotations(start), TEXT)))
    assert outline(next(read_corpus(path))) == [ARREST]


@pytest.mark.parametrize(
    "line, status",
    [("M1\tSpeculation E1", "possible"), ("A1\tPolarity E1 Negative", "negated"), ("A1\tStatus E1 generic", "generic")],
)
def test_attributes_give_the_status(pair, line, status):
    assert next(read_corpus(pair(annotations().replace("A1\tNegation E1", line)))).events[0].status == status


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("\t被捕", "\t获释", "line 3: T3 says '获释' at 9 11, but the .txt has '被捕'"),
        ("9 11", "9 99", "line 3: 9-99 is no span"),
        ("Person:T1", "Person:T9", "line 4: this event refers to T9"),
        ("T2\t", "T2 ", "line 2: .* no line of brat's"),
        ("E1\tArrest:T3 Person:T1 Person2:T2", "", "labelled spans here, but no events"),
    ],
)
def test_a_fault_is_named(pair, old, new, message):
    with pytest.raises(InputError, match=f"a.ann.*{message}"):
        list(read_corpus(pair(annotations().replace(old, new))))


def test_the_text_must_be_there(saved):
    with pytest.raises(InputError, match=r"a\.txt is missing"):
        list(read_corpus(saved(annotations(), "a.ann")))
