"""Keep saved notebooks readable: a live widget cannot be saved, but its still version can.

The Jupyter server runs this. It must not import `utils`: there, that may be anyone's file.
"""

from typing import Any

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
STILL_KEY = "regression_course_still"  # as in utils.display.live
PASSING_KEY = "regression_course_passing"  # marks an output that acts once, and is not saved


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the link to each course widget. Left in, it shows "model not found" on reopening."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(STILL_KEY):
                output["data"].pop(LIVE_WIDGET, None)


def _drop_passing_outputs(notebook: dict[str, Any]) -> None:
    for cell in notebook.get("cells", []):
        if outputs := cell.get("outputs"):
            cell["outputs"] = [one for one in outputs if PASSING_KEY not in one.get("metadata", {})]


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])
        _drop_passing_outputs(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Too early: an extension loaded later may replace the contents manager, as Jupytext does."""


async def _start_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
