import pytest

from event_toolkit.errors import InputError
from event_toolkit.formats import read_corpus, scan_corpus

SGM = """<DOC>
<DOCID> X </DOCID>
<BODY>
<HEADLINE>
爆炸
</HEADLINE>
<TEXT>
<POST>
<POSTER> 某人 </POSTER>
<QUOTE PREVIOUSPOST="
a > b
"/>
A&amp;B&#8226;公司倒闭了，警方逮
捕了他。
</POST>
</TEXT>
</BODY>
</DOC>
"""
TEXT = "\n X \n\n\n爆炸\n\n\n\n 某人 \n\nA&amp;B&#8226;公司倒闭了，警方逮\n捕了他。\n\n\n\n\n"


def charseq(words, shift=0, written=None):
    start = TEXT.index(words) + shift
    return f'<charseq START="{start}" END="{start + len(words) - 1}">{written or words}</charseq>'


def apf(shift=0):
    return f"""<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file><document DOCID="another">
<event TYPE="Justice" SUBTYPE="Arrest-Jail" TENSE="Past"><event_mention ID="EV1-1">
<anchor>{charseq("逮" + chr(10) + "捕", shift)}</anchor></event_mention></event>
<event TYPE="Business" SUBTYPE="End-Org"><event_mention ID="EV2-1"><anchor>{charseq("倒闭", shift)}</anchor>
<event_mention_argument REFID="E1-1" ROLE="Org"/></event_mention></event>
<event TYPE="Conflict" SUBTYPE="Attack"><event_mention ID="EV3-1"><anchor>{charseq("爆炸")}</anchor></event_mention>
</event>
<entity><entity_mention ID="E1-1"><extent>{charseq("A&amp;B")}</extent></entity_mention></entity>
</document></source_file>
"""


@pytest.fixture
def tree(saved, tmp_path):
    def add(stem="CBS.1000.0041", sgm=SGM, annotations=None):
        saved(sgm, f"{stem}.sgm")
        saved(annotations or apf(), f"{stem}.apf.xml")
        return tmp_path

    return add


@pytest.mark.parametrize("start, newline", [("", "\n"), ("", "\r\n"), ("\ufeff", "\r\n")])
def test_offsets_hold_after_headlines_quotes_entities_and_wraps(tree, start, newline):
    (document,) = read_corpus(tree("CBS.1000.0041", *(start + each.replace("\n", newline) for each in (SGM, apf()))))
    assert (document.id, document.text) == ("CBS.1000.0041", TEXT)
    assert [(event.type, event.trigger.text) for event in document.events] == [
        ("Conflict.Attack", "爆炸"),
        ("Business.End-Org", "倒闭"),
        ("Justice.Arrest-Jail", "逮\n捕"),
    ]
    assert [(each.role, each.text) for each in document.events[1].arguments] == [("Org", "A&amp;B")]
    assert document.events[2].extra == {"tense": "Past"}


@pytest.mark.parametrize(
    "attributes, status",
    [
        ("", None),
        ('MODALITY="Asserted" POLARITY="Positive" GENERICITY="Specific" TENSE="Past"', "actual"),
        ('MODALITY="Other" POLARITY="Negative" GENERICITY="Generic"', "negated"),
        ('MODALITY="Other" GENERICITY="Generic"', "generic"),
        ('MODALITY="Other" TENSE="Past"', "possible"),
        ('MODALITY="Asserted" TENSE="Future"', "possible"),
    ],
)
def test_an_event_has_its_status_and_id(tree, attributes, status):
    (document,) = read_corpus(tree(annotations=apf().replace('TENSE="Past"', f'ID="EV1" {attributes}')))
    assert (document.events[2].status, document.events[2].event_id) == (status, "EV1")


@pytest.mark.parametrize("labelled", [True, False])
def test_entities_values_and_times_are_kept_for_prediction_too(tree, labelled):
    mentions = f"""<entity ID="E2" TYPE="ORG" SUBTYPE="Government"><entity_mention ID="E2-1">
<extent>{charseq("警方")}</extent><head>{charseq("警")}</head></entity_mention></entity>
<timex2><timex2_mention><extent>{charseq("了他")}</extent></timex2_mention></timex2></document>"""
    (document,) = read_corpus(tree(annotations=apf().replace("</document>", mentions)), labelled=labelled)
    found = [(entity.type, entity.text) for entity in document.entities]
    assert found == [("Entity", "A&amp;B"), ("ORG", "警方"), ("Time", "了他")]
    assert (document.entities[1].extra["subtype"], document.entities[1].extra["head"]["text"]) == ("Government", "警")
    assert bool(document.events) == labelled


@pytest.mark.parametrize(
    "written, date",
    [("2000-10-01T10:00:41", "2000-10-01"), ("20001001", "2000-10-01"), ("10/01/2000", None), ("20001301", None)],
)
def test_the_date_is_read_where_it_is_plain(saved, written, date):
    path = saved(SGM.replace("<BODY>", f"<DATETIME> {written} </DATETIME><BODY>"), "A.sgm")
    assert next(read_corpus(path, labelled=False)).date == date


def test_skip_bad_leaves_out_one_span_and_keeps_its_event(tree, capsys):
    root = tree(annotations=apf().replace(charseq("A&amp;B"), charseq("A&amp;B", shift=1)))
    (document,) = read_corpus(root, skip_bad=True)
    assert (len(document.events), document.events[1].arguments, document.entities) == (3, (), ())
    assert "Left out 1 bad record or span" in capsys.readouterr().err


def test_the_header_is_outside_the_text_regions(tree):
    (document,) = read_corpus(tree() / "CBS.1000.0041.apf.xml")
    regions = [document.text[start:end].strip() for start, end in document.text_regions]
    assert regions == ["爆炸", "A&amp;B&#8226;公司倒闭了，警方逮\n捕了他。"]


def test_only_the_best_pass_of_the_chinese_part_is_read(tree):
    for stem in ("Chinese/bn/adj/A", "Chinese/bn/fp1/A", "Chinese/bn/fp2/A", "Chinese/bn/adj/._A", "Chinese/nw/fp1/B"):
        tree(f"data/{stem}")
    tree("data/English/nw/adj/C")
    root = tree("data/English/nw/timex2norm/C")
    assert [document.origin.split("data/")[-1] for document in read_corpus(root)] == [
        "Chinese/bn/adj/A.sgm",
        "Chinese/nw/fp1/B.sgm",
    ]
    assert [document.origin.split("/")[-2] for document in read_corpus(root / "data/English")] == ["timex2norm"]


def test_a_document_in_two_folders_is_refused(tree):
    tree("one/A")
    with pytest.raises(InputError, match="the same document"):
        list(read_corpus(tree("two/A")))


def test_every_shifted_anchor_is_named_with_both_strings(tree):
    first, second, document = scan_corpus(tree(annotations=apf(shift=-1)))
    assert "0041.apf.xml, line 5: mention EV1-1" in str(first)
    assert "EV2-1 says '倒闭'" in str(second) and "has '司倒'" in str(second)
    assert len(document.events) == 1


@pytest.mark.parametrize(
    "annotations, message",
    [
        (apf()[:300], r"line \d+: not well-formed"),
        ("<html/>", "starts with <source_file>"),
        (apf().replace('REFID="E1-1"', 'REFID="E9"'), "line 8: .* mention E9"),
        (apf().replace(' SUBTYPE="Attack"', ""), "has no SUBTYPE"),
        (apf().replace('START="', 'START="x'), "not numbers"),
        (apf().replace("anchor>", "extent>"), "has no <anchor>"),
    ],
    ids=lambda value: value[-12:],
)
def test_faulty_annotations_are_named(tree, annotations, message):
    with pytest.raises(InputError, match=f"apf.xml, .*{message}"):
        list(read_corpus(tree(annotations=annotations)))


def test_an_external_entity_is_not_loaded(tree, saved):
    entity = f'[<!ENTITY x SYSTEM "{saved("爆炸", "outside.txt").as_uri()}">]'
    annotations = apf().replace('SYSTEM "apf.v5.1.1.dtd"', entity).replace(">爆炸<", ">&x;<")
    with pytest.raises(InputError, match="EV3-1 says ''"):
        list(read_corpus(tree(annotations=annotations)))


@pytest.mark.parametrize("suffix", [".sgm", ".apf.xml"])
def test_half_a_pair_is_an_error(tree, suffix):
    (tree("A") / f"A{suffix}").unlink()
    with pytest.raises(InputError, match=f"A{suffix}, .* missing"):
        list(read_corpus(tree("B")))


def test_prediction_needs_no_annotations(saved):
    assert [document.text for document in read_corpus(saved(SGM, "A.sgm"), labelled=False)] == [TEXT]


def test_a_folder_without_ace_files_is_an_error(saved):
    folder = saved("{}").parent
    with pytest.raises(InputError, match=f"{folder}: no .sgm"):
        list(read_corpus(folder))


def test_gbk_needs_its_encoding_named(tree):
    root = tree(sgm=SGM.encode("gbk"))
    with pytest.raises(InputError, match=r"sgm, line 5: not UTF-8 .*--encoding"):
        list(read_corpus(root))
    assert next(read_corpus(root, encoding="gbk")).text == TEXT
