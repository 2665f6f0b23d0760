"""A message in the window names its moves as the move table beside it does."""


def test_a_problems_hints_are_in_the_users_letters_and_the_files_own_text_is_not(user):
    user.open('[Event "?"]\n\n1. Nf3 d5 2. d3 e5 3. Nd2 *')
    user.prefer(language="de")
    user.window.commands["view.problems"].trigger()
    sentence = user.panes.problems.pane.toPlainText().splitlines()[0]
    assert "Sbd2" in sentence and "Sfd2" in sentence
    assert "Nd2" in sentence and "Nbd2" not in sentence
