"""The style that the flags ask for."""

from argparse import Namespace

from viewer.base.messages import MessageKind
from viewer.base.translation import tr, tr_noop
from viewer.cli.messages import UsageError, say
from viewer.notation.commentary.template import TemplateError, template_notation
from viewer.notation.core.languages import ENGLISH
from viewer.notation.registry import NOTATIONS
from viewer.writing.page_setup import PageSetup
from viewer.writing.style import TEMPLATE, Style


class StyleFault(MessageKind):
    """The reasons why the flags that choose a style are refused."""

    TEMPLATE_AND_NOTATION = tr_noop("--template stands in the place of --to; leave one out.")
    TEMPLATE_AND_COMMENTARY = tr_noop("--template stands in the place of --to or of --commentary; leave one out.")
    NO_PATTERN = tr_noop(
        "--template is not a pattern with a field, such as {piece} or {to}, nor the name of a stored format."
    )
    NO_STORED_FORMAT = tr_noop(
        "--template is not a pattern with a field, such as {piece} or {to}, nor one of the stored formats: {names}."
    )
    WRONG_TEMPLATE = tr_noop("--template, {cause}.")


def wanted_style(arguments: Namespace, has_commentary: bool = True, has_headings: bool = False) -> Style:
    """Return the notation, commentary and page setup that the flags ask for.

    `has_headings` says that the output is a page, whose headings are in the commentary's language.
    """
    notation = arguments.to
    commentary = arguments.commentary if has_commentary else None
    if arguments.template is not None:
        if notation and (commentary or not has_commentary):
            fault = StyleFault.TEMPLATE_AND_COMMENTARY if has_commentary else StyleFault.TEMPLATE_AND_NOTATION
            raise UsageError(fault())
        template = TEMPLATE + _checked(arguments.template)
        if notation:
            commentary = template
        else:
            notation = template
    elif arguments.commentary_language != ENGLISH and not (
        has_headings or any(NOTATIONS[id].translated for id in (notation, commentary) if id)
    ):
        say(tr("scoresheet: --commentary-language changes only plain, detailed, spoken, coach and templates."))
    page = PageSetup(**{name: value for name, value in vars(arguments).items() if name in PageSetup._fields})
    language = arguments.commentary_language
    return Style(notation or "san", arguments.language, commentary, language, page=page, page_language=language)


def _checked(text: str) -> str:
    """Return a valid template, given as a pattern or as the name of a stored one."""
    if "{" not in text:
        from viewer.desktop.settings import SettingsFile  # loads the diagrams and the folders

        stored = SettingsFile().load().templates
        if text not in stored:
            fault = StyleFault.NO_STORED_FORMAT if stored else StyleFault.NO_PATTERN
            raise UsageError(fault(piece="{piece}", to="{to}", names=", ".join(stored)))
        text = stored[text]
    try:
        template_notation(text)
    except TemplateError as error:
        raise UsageError(StyleFault.WRONG_TEMPLATE(cause=error)) from None
    return text
