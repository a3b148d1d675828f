"""Show something in a notebook, or print it where there is none."""

from IPython.core.getipython import get_ipython
from IPython.display import display


def show_or_print(data: dict[str, str], metadata: dict | None = None) -> None:
    if get_ipython() is None:
        print(data["text/plain"])
    else:
        display(data, metadata=metadata, raw=True)
