import doctest
import re

import nbformat
import posterior_lab as pl
from nbclient import NotebookClient


def test_the_example_notebook_runs(root, tmp_path):
    notebook = nbformat.read(root / "python/examples/lecture.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})]
    assert shown.count("image/png") == 8
    assert shown.count("application/vnd.jupyter.widget-view+json") == 1


def test_the_docs_run_and_give_the_values_that_they_state(root):
    text = (root / "docs/your-classifier.md").read_text(encoding="utf-8")
    code = "".join(re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    checked, count = re.subn(r"^(.+)  # → (.+)$", r"assert (\1) == (\2), \1", code, flags=re.MULTILINE)
    assert count > 0
    exec(checked, {})
    assert doctest.testmod(pl) == (0, 4)
