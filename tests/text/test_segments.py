import pytest
from hypothesis import given
from hypothesis import strategies as st

from event_toolkit import Document, InputError
from event_toolkit.text.normalising import normalise
from event_toolkit.text.segments import TextPipeline
from event_toolkit.text.sentences import MAX_LENGTH

PIECES = [*'警方逮捕魯迅於。！？.,“”"Ａb3𠮷😀 \n\u200b\ufeff', "&amp;", "&#x4e2d;", "Bank", "\r\n", "\n\n"]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


def tokens(text, **settings):
    return [segment.tokens for segment in TextPipeline(**settings).segments(Document(text))]


@given(texts)
def test_normalised_characters_point_into_the_text_in_order(text):
    result = normalise(text)
    assert len(result.text) == len(result.starts) == len(result.ends)
    assert list(result.starts) == sorted(result.starts)
    assert all(0 <= start < end <= len(text) for start, end in zip(result.starts, result.ends, strict=True))


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["words", "characters"]))
def test_a_tokens_offsets_give_that_token(text, unit):
    found = []
    for segment in TextPipeline(unit).segments(Document(text)):
        for place, token in enumerate(segment.tokens):
            start, end = segment.offsets(place, place)
            assert normalise(text[start:end]).text == token
            found.append(token)
    assert "".join(found) == normalise(text).text.replace(" ", "")


@given(texts)
def test_any_text_has_offsets_within_it(text):
    for segment in TextPipeline("characters").segments(Document(text)):
        start, end = segment.span
        assert 0 <= start < end <= len(text)
        assert sum(segment.word_lengths) == len(segment.tokens)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("警方逮\n捕了他。", "警方逮捕了他。"),
        ("双方  会谈", "双方会谈"),
        ("魯迅出生於浙江紹興。", "鲁迅出生于浙江绍兴。"),
        ("他帶著衞兵", "他带着卫兵"),
        ("她拿著書，帶著名片", "她拿着书，带着名片"),
        ("ＩＢＭ收购了它", "IBM收购了它"),
        ("\ufeff他辞\u200b职了", "他辞职了"),
        ("A&amp;B 公司倒闭了。", "A&B公司倒闭了。"),
    ],
)
def test_the_model_sees_the_clean_text(typed, clean):
    assert tokens(typed) == tokens(clean)


def test_spaces_between_latin_words_stay_breaks():
    assert tokens("Bank of China 成立了")[0][:3] == ["Bank", "of", "China"]
    assert tokens("He took 2.5 mg.", segmenter="english") == [["He", "took", "2.5", "mg", "."]]


def test_simplified_words_keep_their_zhu():
    assert normalise("著名的土著编著了显著的著作").text == "著名的土著编著了显著的著作"


@pytest.mark.parametrize(
    "marked",
    [
        "甲辞职了。|乙上任了！|他说：“我要走了。”|涨了3.5%",
        "厂长落网\n|新厂长今天到任。",
        "校长请辞\r\n|员工上午集会。",
        "简讯\n|1.两队握手言和\n|2.教练当场请辞\n|3.球场突然停电",
        "名字\t去向\n|老周\t调任\n|老吴\t退休",
        "甲方退出\n|乙方加入\n|丙方观望。",
        "他退休了……|她接任了……|大家都来送行",
        "他买了苹果、梨……等水果。",
        "她离开了NASA！|2名助手也走了。",
        "他退休了. |2名助手留任.",
        "他凭《起来吧！少年》获奖。",
        "她大叫“救命！”后获救。",
        '她大叫"救命！"后获救。',
        "详见http://example.com/a?b=1!c的通告。|他已辞职。",
        "会议结束后，\n双方签了约。",
        "船员昨晚全部获\n救。",
        "她大叫‘救命！’后获救。",
        "她大叫：“救命！”后获救。",
        "她大叫：“救命！”|后来警察到了。",
        "他凭〈起来吧！少年〉获奖。",
        "他退休了⋯⋯|她接任了……|3名助手留任",
        "瑪麗．瓊斯昨天請辭。",
        "他退休了.|她接任了.",
        "厂长落网\n|vivo 发布新机。",
        "厂长落网\v|校长请辞\f|员工集会。",
        "雨停了。|厂长落网\n|校长请辞。",
        "两名船员昨晚在港口以东海域获救\n|教练今天上午当场宣布辞去职务\n|球场下午突然停电造成比赛中断\n|校长已经到任。",
        "昨天下午赶到港口的救援队员和\n医生救起了六名船员。",
        "昨天下午一艘货轮在港口以东海域与渔船相撞，六名船员落水后被赶来的救援队全部\n送往医院。",
        "雨停了。|船员们\n获救了。|医生们\n到了。",
        "会上传来三条消息，每一条都出乎大家的意料。\n|两名船员昨晚在港口获救\n|教练今天上午宣布了辞职\n|球场下午突然发生了停电\n|散会",
        "The board met and\nthen resigned. |Nobody knew.",
    ],
)
def test_sentences_end_where_a_reader_ends_them(marked):
    found = ["".join(each) for each in tokens(marked.replace("|", ""))]
    assert found == [normalise(sentence).text.replace(" ", "") for sentence in marked.split("|")]


@pytest.mark.parametrize("width", range(10, 31))
@pytest.mark.parametrize("indent", ["", "\u3000\u3000"])
def test_a_hard_wrapped_body_reads_as_the_clean_one_below_its_headline(width, indent):
    body = f"{indent}昨天下午一艘货轮在港口以东海域与渔船相撞，六名船员落水后被赶来的救援队全部救起。"
    body += "海事部门已经对事故原因展开调查，两名船长正在接受询问。"
    wrapped = "\n".join(body[start : start + width] for start in range(0, len(body), width))
    assert tokens(f"两船相撞\n{wrapped}") == tokens("两船相撞") + tokens(body)


def test_a_headline_may_be_wider_than_the_wrapped_body():
    headline = "货轮与渔船在港口以东海域相撞六名船员获救"
    body = "昨天下午一艘货轮在港口\n以东海域与渔船相撞，六\n名船员落水后被赶来的救\n援队救起。"
    assert tokens(f"{headline}\n{body}") == tokens(headline) + tokens(body.replace("\n", ""))


def test_the_rows_of_a_markdown_table_stay_apart():
    assert len(tokens("| 老周 | 调任，已经到任 |\n| 老吴 | 退休，已经离任 |\n| 老郑 | 留任，没有变动 |\n以上。")) == 4


def test_in_text_regions_only_a_blank_line_ends_a_sentence():
    document = Document("厂长\n落网\n\n他到任", text_regions=[(0, 10)])
    assert ["".join(each.tokens) for each in TextPipeline().segments(document)] == ["厂长落网", "他到任"]


def test_windows_report_each_token_of_an_endless_sentence_once():
    segments = list(TextPipeline("characters").segments(Document("警方逮捕了他" * 500)))
    assert max(len(segment.tokens) for segment in segments) <= MAX_LENGTH
    starts = [s.offsets(place, place)[0] for s in segments for place in range(len(s.tokens)) if s.reports(place)]
    assert starts == list(range(3000))


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_user_dictionary(segmenter):
    assert "股权转让" not in tokens("完成股权转让", segmenter=segmenter)[0]
    assert "股权转让" in tokens("完成股权转让", segmenter=segmenter, user_dictionary="\ufeff股權轉讓 9999 n\r\n")[0]


def test_a_dictionarys_path_is_not_taken_for_a_word():
    with pytest.raises(InputError, match="importstr"):
        tokens("他", user_dictionary="words.txt")
