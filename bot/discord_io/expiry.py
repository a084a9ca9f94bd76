"""How old an interaction is by Discord's clock. The host's own may be wrong, so only its timer is used."""

from collections.abc import Callable

LONG_AGO = 3600.0


def _made_at(id: int) -> float:
    return (id >> 22) / 1000


class Ages:
    """An id says when Discord made it. The interaction that came soonest after that is taken as new."""

    def __init__(self, timer: Callable[[], float]) -> None:
        self._timer = timer
        self._least_lag: float | None = None
        self.may_be_replayed = False  # once the gateway has dropped, since a resume replays what was missed

    def of(self, interaction: int) -> float:
        lag = self._timer() - _made_at(interaction)
        if self._least_lag is None and self.may_be_replayed:
            return LONG_AGO
        self._least_lag = lag if self._least_lag is None else min(self._least_lag, lag)
        return lag - self._least_lag

    def was_in_time(self, interaction: int) -> None:
        """Discord took an answer to one that seemed too old, so the clocks have drifted apart."""
        self._least_lag = self._timer() - _made_at(interaction)
