"""Tables of moves, games or puzzles, such as CSV files."""

from collections.abc import Iterator

from viewer.base.messages import Message
from viewer.formats.containers import Content
from viewer.game.problems import Problem
from viewer.reading.inputs.definition import InputFormat, Sample
from viewer.reading.pgn.tags import opens_with_plain_tag


def _recognises(sample: Sample) -> bool:
    """Tell whether a file is a table of games or moves."""
    if opens_with_plain_tag(sample.head):
        return False
    from viewer.reading.tables import is_table

    return is_table(sample.text)


def _open(content: Content) -> Content:
    """Return a table's content converted to the text of games."""
    from viewer.reading.tables import TableError, table_as_text

    def report(line: int, message: Message) -> None:
        """Record a problem on a line of the table."""
        content.problems.append(Problem(content.name, line, 1, message))

    def texts() -> Iterator[str]:
        """Yield the table as text, recording any error as damage."""
        lines = (line for group in content.line_groups() for line in group.split("\n"))
        try:
            yield from table_as_text(lines, content.sample, report)
        except TableError as error:
            content.damage = error.message

    return content.converted(texts())


TABLE = InputFormat("table", _recognises, _open)
