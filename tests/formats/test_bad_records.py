import pytest

from event_toolkit.errors import InputError
from event_toolkit.formats import check_corpus, read_corpus

GOOD = '{"text": "他辞职了", "events": []}\n'.encode()
CUT_CHARACTER = GOOD.replace("他".encode(), "他".encode()[:2])
BAD_SPANS = b'{"text": "a", "events": [%s, %s]}\n' % ((b'{"type": "A", "trigger": {"start": 1, "end": 5}}',) * 2)


@pytest.mark.parametrize(
    "name, good, bad, labelled",
    [
        ("a.jsonl", GOOD, CUT_CHARACTER, False),
        ("a.jsonl", GOOD, b'{"text": null}\n', False),
        ("a.jsonl", GOOD, b'{"text": \n', True),
        ("a.jsonl", GOOD, BAD_SPANS, True),
        ("a.txt", "他辞职了\n".encode(), b"\xe4\xbb\n", False),
        ("a.bio", "他 O\n\n".encode(), b"a O\n\xe4\xbb O\n\n", True),
        ("a.bio", "他 O\n\n".encode(), b"a O\nb Attack\n\n", True),
    ],
)
def test_a_bad_record_is_left_out_and_reported_once(saved, capsys, name, good, bad, labelled):
    path = saved(bad + good + bad + good, name)
    with pytest.raises(InputError):
        list(read_corpus(path, labelled=labelled))
    for _ in range(2):
        assert [each.text[0] for each in read_corpus(path, labelled=labelled, skip_bad=True)] == ["他", "他"]
    assert capsys.readouterr().err.count("Left out 2 bad records") == 1


def test_skipping_every_record_is_an_error(saved):
    with pytest.raises(InputError, match=r"(?s)not UTF-8.*Every record is bad"):
        list(read_corpus(saved("他辞职了\n".encode("gbk") * 2, "a.txt"), labelled=False, skip_bad=True))


def test_a_check_lists_the_first_bad_lines_and_counts_the_rest(saved):
    check_corpus(saved(GOOD))
    with pytest.raises(InputError) as caught:
        check_corpus(path := saved((GOOD + CUT_CHARACTER) * 25))
    *listed, rest, advice = str(caught.value).splitlines()
    assert [line.split(":")[0] for line in listed] == [f"{path}, line {number}" for number in range(2, 42, 2)]
    assert rest == "... and 5 more." and "--skip-bad" in advice
