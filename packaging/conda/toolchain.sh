#!/bin/sh
# Prints one of Linux's values in variants.yaml: toolchain.sh c_stdlib_version
sed -n "/^$1:/,/then:/s/^ *then: \"\(.*\)\"/\1/p" "$(dirname "$0")/variants.yaml"
