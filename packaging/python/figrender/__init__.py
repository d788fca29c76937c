"""figrender for Python's site builders: see `figrender.mkdocs` and `figrender.sphinx`."""
