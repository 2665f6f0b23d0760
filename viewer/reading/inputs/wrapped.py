"""Games in what programs wrap them in: JSON, links, strings, an engine's command."""

from viewer.formats.containers import Content
from viewer.formats.faults import FileFault
from viewer.game.problems import ReadError
from viewer.reading.inputs.definition import InputFormat, Sample
from viewer.reading.pgn.tags import opens_with_plain_tag


def _recognises(sample: Sample) -> bool:
    """Tell whether a file holds games in a wrapping such as JSON or a link."""
    if opens_with_plain_tag(sample.head):
        return False
    from viewer.reading.wrappings import is_wrapped

    return is_wrapped(sample.text)


def _open(content: Content) -> Content:
    """Return the content with its wrapping taken off."""
    from viewer.reading.wrappings import WrappingError, unwrapped

    try:
        text = unwrapped(content.decode(content.read_whole()))
    except WrappingError as error:
        raise ReadError(FileFault.WITH_CAUSE(name=content.name, cause=error.message)) from None
    return content.converted(iter([text]))


WRAPPED = InputFormat("wrapped", _recognises, _open)
