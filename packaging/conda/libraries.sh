#!/bin/sh
# Prints the libraries that the recipe builds with, one on a line, as conda's commands take them.
sed -n '/^      host:/,/^      run:/{s/^ *- //p;/run:/q}' "$(dirname "$0")/recipe.yaml" | tr ' ' =
