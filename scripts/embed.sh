#!/bin/sh
# Prints a C file that holds FILE as a string: src/cli/usage.txt becomes asset_usage_txt.
set -eu
printf 'const char asset_%s[] = {\n' "$(basename "$1" | tr .- __)"
od -An -v -to1 "$1" | sed "s/ \([0-7][0-7][0-7]\)/'\\\\\1',/g"
printf '0};\n'
