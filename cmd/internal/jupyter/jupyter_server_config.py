"""Has Jupyter trust the notebooks in the folder beside this file.

A signature goes by a notebook's content, so it holds for each exact copy, and for no other.
"""

from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

notary = NotebookNotary(data_dir=jupyter_data_dir())
for path in Path(__file__).with_name("trusted").rglob("*.ipynb"):
    notary.sign(nbformat.read(path, as_version=4))
notary.store.close()
