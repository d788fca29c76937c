#!/bin/sh
# Prints figrender's version, with nothing built.
sed -n 's/^project(figrender VERSION \([0-9.]*\).*/\1/p' "$(dirname "$0")/../CMakeLists.txt"
