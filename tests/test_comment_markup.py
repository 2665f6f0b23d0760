import pytest

from tests.games import one
from viewer.game.changes import Change
from viewer.game.comments import editable_text, prose
from viewer.game.edits import set_comment


@pytest.mark.parametrize(
    ("comment", "shown"),
    [
        ("Good @@StartBracket@@and old@@EndBracket@@.", "Good (and old)."),
        ("@@HeaderStart@@Plans@@HeaderEnd@@See @@StartFEN@@8/8/8/8/8/8/8/8 w - -@@EndFEN@@ this", "Plans See this"),
        ("write to me@@home", "write to me@@home"),
        ('[%tqu "De","Wie?","","","a1a8","Gut",10,"En","How?","Hint","","a1a8","Good",10] Think.', "How? Think."),
        ('[%tqu "De","Wie?","","","a1a8","",10]', "Wie?"),
        ('[%tqu "","","","","a1a8","Good",10]', ""),
        ("Well played $1 Why not $2 $1", "Well played! Why not?!"),
        ("Better is Nf3 $5 $14 with play", "Better is Nf3!? ⩲ with play"),
        ("The stake was $5", "The stake was $5"),
        ("A $2 bet, a $1,000 prize, about $18", "A $2 bet, a $1,000 prize, about $18"),
    ],
)
def test_markup_is_shown_as_words_and_signs(comment, shown):
    assert prose([comment]) == shown


def test_editing_a_comment_keeps_its_markup_and_its_question_once():
    game = one('1. e4 {[%tqu "En","Why?"] @@StartBracket@@old@@EndBracket@@}')
    node = game.root.children[0]
    set_comment(editable_text(node.comments) + " new")(Change(game), node)
    assert node.comments == ('[%tqu "En","Why?"]', "@@StartBracket@@old@@EndBracket@@ new")
