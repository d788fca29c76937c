"""Where the program is."""

import shutil
from pathlib import Path


def find_program() -> str:
    """The one that the wheel brings, or else the one on PATH. Raises OSError."""
    tree = Path(__file__).parent / "tree"
    program = str(tree / "bin/figrender") if tree.is_dir() else shutil.which("figrender")
    if program is None:
        raise FileNotFoundError("this package has no program of its own, and PATH has no figrender")
    return program
