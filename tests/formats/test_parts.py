import pytest

from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus

PARTS = ("train", "dev", "test")


def corpus(count, **keys):
    return [
        {"id": f"CBS.{n}", "text": "他", "events": [], **{key: make(n) for key, make in keys.items()}}
        for n in range(count)
    ]


def ids(name):
    return {document.id for document in read_corpus(name)}


def test_633_documents_get_the_papers_split_whatever_their_order(saved):
    forward, backward = saved(corpus(633), "a#1.jsonl"), saved(corpus(633)[::-1], "b.jsonl")
    parts = [ids(f"{forward}#{part}") for part in PARTS]
    assert list(map(len, parts)) == [509, 60, 64]
    assert set().union(*parts) == ids(forward)
    assert parts == [ids(f"{backward}#{part}") for part in PARTS]


def test_the_sentences_of_a_document_stay_together(saved):
    path = saved(corpus(100, doc_id=lambda n: n % 10))
    sources = [{document.extra["doc_id"] for document in read_corpus(f"{path}#{part}")} for part in PARTS]
    assert list(map(len, sources)) == [8, 1, 1]


def test_a_list_may_spell_ids_as_published_lists_do(saved):
    listing = saved("\ufeffCBS.1\r\n\r\nCBS_2\r\nbn/adj/CBS.3.sgm\nbn/adj/CBS.4.sgm.docxml\nCBS_5.apf.xml", "ids.txt")
    assert ids(f"{saved(corpus(9))}#{listing}") == {"CBS.1", "CBS.2", "CBS.3", "CBS.4", "CBS.5"}


def test_a_list_may_name_the_documents_of_sentences(saved):
    path = saved(corpus(6, doc_id=lambda n: f"D{n % 3}"))
    assert ids(f"{path}#{saved('D1', 'ids.txt')}") == {"CBS.1", "CBS.4"}


def test_bad_parts_are_errors(saved):
    path, listing = saved(corpus(2)), saved("CBS.1\nCBS.7", "ids.txt")
    for part, message in [("valid", "is not #train"), ("train", "no documents"), (listing, "line 2: no documents")]:
        with pytest.raises(InputError, match=message):
            ids(f"{path}#{part}")
