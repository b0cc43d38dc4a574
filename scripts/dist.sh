#!/bin/sh
# usage: dist.sh VERSION
# Makes lifegif-VERSION.tar.gz, from a checkout or from an unpacked tarball.
set -eu
name=lifegif-$1
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/$name"
tar -c --exclude __pycache__ --exclude '*.egg-info' --exclude node_modules \
    -f - .ci .clang-format .clang-tidy .gitattributes .gitignore LICENSE Makefile README.md \
    .github CHANGELOG.md MANIFEST.in action.yml pyproject.toml setup.cfg setup.py \
    bench configs data docs out/.gitkeep python scripts src tests | tar -x -C "$stage/$name" -f -
tar -cz -C "$stage" -f "$name.tar.gz" "$name"
