"""The server, over its REST API."""

import json
import os
import sys
from urllib.error import URLError
from urllib.request import Request, urlopen

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from regression_course.hook import LIVE_WIDGET
from tests.lab import serving
from utils import quiz


def ask(server, path, content=None):
    address, token = server
    body, method = (json.dumps(content).encode(), "PUT") if content else (None, "GET")
    request = Request(
        f"{address}/api/{path}", body, {"Authorization": f"token {token}"}, method=method
    )
    with urlopen(request) as reply:
        return json.load(reply)


@pytest.mark.parametrize("jupytext", ["after ours", "off"])
def test_a_save_keeps_stills_and_the_server_runs_no_ones_utils(tmp_path, monkeypatch, jupytext):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "utils.py").write_text("open('ran', 'w')")
    (tmp_path / "work" / "zzz.py").write_text(
        "from jupyterlab_jupytext import load_jupyter_server_extension"
    )
    extensions = {"jupyterlab_jupytext": False, "zzz": jupytext != "off"}
    (tmp_path / "CONFIG").mkdir()
    (tmp_path / "CONFIG" / "jupyter_server_config.json").write_text(
        json.dumps({"ServerApp": {"jpserver_extensions": extensions}})
    )
    monkeypatch.chdir(tmp_path / "work")
    data, metadata = quiz("doubling-the-size")._repr_mimebundle_()
    assert LIVE_WIDGET in data
    cell = new_code_cell(outputs=[new_output("display_data", data, metadata=metadata)])
    plain_lab = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    with serving(tmp_path, command=plain_lab) as server:
        ask(server, "contents/a.ipynb", {"type": "notebook", "content": new_notebook(cells=[cell])})
        assert (ask(server, "contents/utils.py")["type"] == "notebook") == (jupytext != "off")
    (output,) = nbformat.read("a.ipynb", as_version=4).cells[0].outputs
    assert set(output.data) == {"text/plain", "text/html"}
    assert not (tmp_path / "work" / "ran").exists()


def test_start_uses_its_own_python_whatever_is_called_python3(tmp_path, monkeypatch):
    theirs = tmp_path / "kernels" / "python3"
    theirs.mkdir(parents=True)
    (theirs / "kernel.json").write_text(json.dumps({"argv": ["other"], "display_name": "Theirs"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    with serving(tmp_path) as server:
        kernel = ask(server, "kernelspecs")["kernelspecs"]["python3"]
    assert kernel["spec"]["argv"][0] == sys.executable


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal that asks a process to end")
def test_ending_the_launcher_ends_the_server(tmp_path):
    launcher = (
        "import sys; from regression_course import launcher\n"
        "launcher.Environment.provide = lambda self, _: setattr(self, 'python', sys.executable)\n"
        "launcher.main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", launcher, "start", tmp_path / "work", "--no-browser"]
    with serving(tmp_path, command=command) as server:
        assert ask(server, "status")["kernels"] == 0
    with pytest.raises(URLError, match="refused"):
        ask(server, "status")
