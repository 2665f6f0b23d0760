"""The catalogues of translations are whole and sound, and a damaged one does no harm."""

import gettext
import re
import runpy
from pathlib import Path
from string import Formatter

import polib
import pytest

from viewer.base.catalogues import SHIPPED_FOLDER, catalogue_files, catalogue_of, first_translated
from viewer.base.folders import translations_folder
from viewer.base.system_language import system_languages
from viewer.base.translation import in_language, tr, trn

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / SHIPPED_FOLDER
RENEW = "run packaging/update_translations.py"
SINGULARS = {"de": [1], "es": [1], "fr": [0, 1]}  # the counts below 200 that take the first form


@pytest.fixture(scope="module")
def template():
    return polib.pofile(str(FOLDER / "scoresheet.pot"))


@pytest.fixture(scope="module", params=sorted({path.stem for path in FOLDER.glob("*.po")} | set(SINGULARS)))
def catalogue(request):
    return polib.pofile((FOLDER / f"{request.param}.po").read_text(encoding="utf-8")), request.param


def keys(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def fields(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def has_right_fields(entry):
    """A form for one may leave out the count, as English does."""
    if not entry.msgid_plural:
        return fields(entry.msgstr) == fields(entry.msgid)
    allowed = fields(entry.msgid) | fields(entry.msgid_plural)
    needed = {field for field in allowed if field[0] != "count"}
    first, *others = (fields(form) for _, form in sorted(entry.msgstr_plural.items()))
    return needed <= first <= allowed and all(form == allowed for form in others)


def test_the_template_has_the_texts_of_the_source(template):
    current = runpy.run_path(str(ROOT / "packaging/update_translations.py"))["template"]()
    assert len(current) > 1000
    assert keys(template) ^ keys(current) == set(), RENEW


def test_a_catalogue_has_the_texts_of_the_template_and_no_others(catalogue, template):
    entries, _ = catalogue
    assert keys(entries) ^ keys(template) == set(), RENEW
    assert [entry.msgid for entry in entries if not entry.translated()] == []  # also the fuzzy and the obsolete


def test_a_translation_has_the_fields_of_its_text(catalogue):
    assert [entry.msgid for entry in catalogue[0] if not has_right_fields(entry)] == []


@pytest.mark.parametrize("translation", ["{nmae}: {count:,}", "{name}: {count}", "{name}", "{name!r}: {count:,}"])
def test_a_mismatched_field_is_found(translation):
    assert not has_right_fields(polib.POEntry(msgid="{name}: {count:,}", msgstr=translation))


def test_a_catalogue_has_the_plural_forms_of_its_language(catalogue):
    entries, code = catalogue
    number, formula = re.fullmatch(r"nplurals=(\d); ?plural=(.*?);?", entries.metadata["Plural-Forms"]).groups()
    forms = set(range(int(number)))
    form_of = gettext.c2py(formula)
    assert {form_of(count) for count in (*range(200), 1_000_000)} == forms
    if code in SINGULARS:
        assert [count for count in range(200) if form_of(count) == 0] == SINGULARS[code]
    assert [entry.msgid for entry in entries if entry.msgid_plural and set(entry.msgstr_plural) != forms] == []


def test_a_shipped_catalogue_says_who_wrote_it(catalogue):
    entries, code = catalogue
    assert entries.metadata["Language"] == code
    if code in SINGULARS:
        assert "model-written" in entries.header.lower()
        assert "native speaker" in entries.header


def test_numbers_get_the_signs_of_the_language():
    with in_language("de"):
        assert trn("{count:,} game", "{count:,} games", 1_234_567) == "1.234.567 Partien"
        assert tr("{seconds:g} s a move", seconds=0.25) == "0,25 s pro Zug"
        assert tr("Saved {name}", name="1,000.pgn") == "1,000.pgn gespeichert"


@pytest.fixture
def own_catalogue():
    def write(entries, formula="n != 1"):
        header = f"Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural={formula};\\n"
        translations_folder().mkdir(parents=True)
        (translations_folder() / "it.po").write_text(f'msgid ""\nmsgstr "{header}"\n\n{entries}', encoding="utf-8")

    yield write
    catalogue_of.cache_clear()


def test_a_file_in_the_users_folder_adds_a_language(own_catalogue):
    assert first_translated(["it", "de"]) == "de"
    own_catalogue('msgid "More"\nmsgstr "Più"\n\n#, fuzzy\nmsgid "Board"\nmsgstr "Asse"\n')
    assert first_translated(["it", "de"]) == "it"
    assert catalogue_files().keys() >= {"de", "it"}
    with in_language("it"):
        assert (tr("More"), tr("Board"), tr("Page")) == ("Più", "Board", "Page")


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("", "utf-8"),
        ("Content-Type: text/plain", "utf-8"),
        ("Content-Type: text/plain; charset=CHARSET", "utf-8"),
        ("Content-Type: text/plain; charset=ISO-8859-1", "latin-1"),
    ],
)
def test_a_catalogue_is_utf_8_unless_it_names_another_encoding(own_catalogue, header, encoding):
    own_catalogue("")
    text = f'msgid ""\nmsgstr ""\n"{header}\\n"\n\nmsgid "More"\nmsgstr "Più"\n'
    (translations_folder() / "it.po").write_text(text, encoding=encoding)
    with in_language("it"):
        assert tr("More") == "Più"


@pytest.mark.parametrize("translation", ["{nome}", "{name", "{0}", "{name:,}", "{name.x}", "{name[x]}"])
def test_a_broken_entry_stays_english(own_catalogue, translation):
    own_catalogue(f'msgid "Saved {{name}}"\nmsgstr "Salvato {translation}"\n')
    with in_language("it"):
        assert tr("Saved {name}", name="a.pgn") == "Saved a.pgn"


@pytest.mark.parametrize("formula", ["n / 0", "7", "n +"])
def test_a_broken_formula_for_plurals_leaves_them_english(own_catalogue, formula):
    own_catalogue('msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\nmsgstr[1] "d"\n', formula)
    with in_language("it"):
        assert trn("a", "b", 2) == "b"


def test_the_users_own_german_overrides_ours_only_where_it_has_a_text(own_catalogue):
    own_catalogue('msgid "More"\nmsgstr "Noch mehr"\n')
    (translations_folder() / "it.po").rename(translations_folder() / "de.po")
    with in_language("de"):
        assert (tr("More"), tr("Board")) == ("Noch mehr", "Brett")


def test_a_damaged_file_is_named_and_leaves_texts_english(own_catalogue, capsys):
    own_catalogue("what is this")
    with in_language("it"):
        assert tr("More") == "More"
    assert "it.po cannot be used" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("variables", "codes"),
    [
        ({"LANG": "de_AT.UTF-8"}, ["de_AT", "de"]),
        ({"LANG": "de_DE", "LC_MESSAGES": "fr"}, ["fr"]),
        ({"LC_MESSAGES": "fr", "LC_ALL": "es@euro"}, ["es"]),
        ({"LANG": "de", "LANGUAGE": "it:fr"}, ["it", "fr", "de"]),
        ({"LC_ALL": "C", "LANGUAGE": "de"}, []),
        ({"LANG": "C.UTF-8"}, []),
    ],
)
def test_the_variables_of_the_locale_count_in_gettexts_order(monkeypatch, variables, codes):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_languages() == codes
