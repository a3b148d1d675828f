"""The one way to stop with a message for the reader."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any


class PlainError(ValueError):
    """A refusal whose message says all that the reader needs."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of a traceback


class NoSuchFile(PlainError, FileNotFoundError):
    pass


def did_you_mean(typed: Any, names: Iterable[Any]) -> str:
    """Suggest the nearest of `names`, as a sentence to append, or nothing if none is near."""
    by_lower_case = {str(name).lower(): name for name in names}
    typed = str(typed).lower()
    holding_it = [name for name in by_lower_case if typed in re.split(r"[\W_]+", name)]
    nearest = get_close_matches(typed, by_lower_case, n=1, cutoff=0.8) or holding_it
    nearest = nearest or get_close_matches(typed, by_lower_case, n=1, cutoff=0.5)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
