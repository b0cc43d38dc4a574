#!/bin/sh
# usage: flags.sh --cflags | --libs | --check
# Prints the flags for the libraries, or checks that they are there and new enough.
set -eu
pkg_config=${PKG_CONFIG:-pkg-config}
# Each with the least version that has the calls which lifegif makes. The README states them too.
LIBRARIES='libpng:1.6 libcjson:1.7.13 zlib:1.2 freetype2:2 libwebpdemux:0.6 libwebp:0.6 raqm:0.7
    harfbuzz-subset:2.9.1 harfbuzz:2.9.1'
# These have no pkg-config file on some systems. Each with its header.
PLAIN_LIBRARIES='gif:gif_lib.h deflate:libdeflate.h unistring:uniconv.h'

refuse() {
    echo "$1" >&2
    exit 1
}

check() {
    command -v "$pkg_config" >/dev/null 2>&1 || refuse "pkg-config is missing. 'make setup' installs what is needed."
    for library in $LIBRARIES; do
        name=${library%:*} least=${library#*:}
        # Old versions of HarfBuzz come without its subsetter, so the library itself tells the version.
        found=$("$pkg_config" --modversion "${name%-subset}" 2>/dev/null) ||
            refuse "The library $name is missing. 'make setup' installs what is needed."
        "$pkg_config" --atleast-version="$least" "$name" ||
            refuse "lifegif needs $name $least or later, and this system has ${name%-subset} $found."
    done
    for library in $PLAIN_LIBRARIES; do
        # shellcheck disable=SC2046
        echo "#include <${library#*:}>" | ${CC:-cc} $(sh "$0" --cflags) -E -x c - >/dev/null 2>&1 ||
            refuse "A C compiler or the header ${library#*:} is missing. 'make setup' installs what is needed."
    done
}

if [ "$1" = --check ]; then
    check
    exit
fi
for library in $LIBRARIES; do
    "$pkg_config" "$1" "${library%:*}" 2>/dev/null | sed 's/^-I/-isystem /; s/ -I/ -isystem /g' | tr '\n' ' '
done
# Homebrew's compiler does not look in Homebrew's folders.
prefix=$(brew --prefix 2>/dev/null || true)
if [ "$1" = --cflags ]; then
    if [ -n "$prefix" ]; then printf -- '-isystem %s/include' "$prefix"; fi
    echo
    exit
fi
if [ -n "$prefix" ]; then printf -- '-L%s/lib -Wl,-rpath,%s/lib ' "$prefix" "$prefix"; fi
for library in $PLAIN_LIBRARIES; do
    printf -- '-l%s ' "${library%:*}"
done
echo -pthread -lm
