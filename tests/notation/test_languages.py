from viewer.notation.core.languages import LANGUAGE_NAMES, languages


def test_every_language_name_is_marked_for_translation():
    assert {language.name for language in languages().values()} == set(LANGUAGE_NAMES)
