"""How far a fetch has come, and the words for that."""

from __future__ import annotations

from dataclasses import dataclass, field

from viewer.base.translation import tr, trn


@dataclass
class FetchProgress:
    """The counts of one fetch. Its caller keeps it, so it can be read after an error or Cancel too."""

    added: int = 0  # games that are in the file now
    waiting: int = 0  # games that have come and are still to be written
    share: float = 0
    pause: int = 0  # seconds that the service has asked us to wait
    without_moves: int = 0  # games that the service has no PGN for, such as bughouse
    missing_months: list[str] = field(default_factory=list)

    def status(self) -> str:
        """Return what is going on."""
        if self.pause:
            return tr("Waiting {seconds} s, as the service asks", seconds=self.pause)
        return trn("{count:,} new game so far", "{count:,} new games so far", self.added + self.waiting)

    def summary(self, name: str) -> str:
        """Return what was added to the file with this name, and what was left out."""
        sentences = [tr("No new games were added to {name}.", name=name)]
        if self.added:
            sentences = [
                trn("Added {count:,} game to {name}.", "Added {count:,} games to {name}.", self.added, name=name)
            ]
        if self.without_moves:
            sentences.append(
                trn(
                    "{count:,} game has no PGN and was left out.",
                    "{count:,} games have no PGN and were left out.",
                    self.without_moves,
                )
            )
        if self.missing_months:
            months = ", ".join(self.missing_months)
            sentences.append(tr("The games of {months} were not given out; the next fetch asks again.", months=months))
        return " ".join(sentences)
