from dataclasses import replace

from tests.analysis.test_engine import talking_engine


def test_preferences_set_the_threads_and_memory_of_a_review(user, tmp_path):
    def choose(dialog):
        dialog.threads.setValue(3)
        dialog.hash.setValue(64)
        dialog.accept()

    command, log = talking_engine(tmp_path)
    user.workspace.preferences.change(replace(user.workspace.settings, engine=command))
    user.in_dialog(choose)
    user.choose("Edit", "Preferences")
    user.restart()
    user.open("1. e4 *")
    user.press("Ctrl+R")
    assert {"setoption name Threads value 3", "setoption name Hash value 64"} <= set(log.read_text().splitlines())
