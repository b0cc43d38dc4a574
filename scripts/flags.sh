#!/bin/sh
# usage: flags.sh --cflags | --libs | --check
# Prints the flags for the libraries, or checks that their headers are there. Not every system has pkg-config files.
set -eu
if [ "$1" = --check ]; then
    for header in png.h gif_lib.h cjson/cJSON.h libdeflate.h zlib.h ft2build.h webp/demux.h \
        uniconv.h hb-subset.h fribidi.h; do
        # shellcheck disable=SC2046
        echo "#include <$header>" | ${CC:-cc} $(sh "$0" --cflags) -E -x c - >/dev/null 2>&1 && continue
        echo "A C compiler or the header $header is missing. 'make setup' installs what is needed." >&2
        exit 1
    done
    exit
fi
for library in libpng:png libgif:gif libcjson:cjson libdeflate:deflate zlib:z \
    freetype2:freetype libwebpdemux:webpdemux libwebp:webp \
    libunistring:unistring harfbuzz-subset:harfbuzz-subset harfbuzz:harfbuzz fribidi:fribidi; do
    if flags=$(${PKG_CONFIG:-pkg-config} "$1" "${library%:*}" 2>/dev/null); then
        printf '%s ' "$flags" | sed 's/\(^\| \)-I/\1-isystem /g'
    elif [ "$1" = --libs ]; then
        printf -- '-l%s ' "${library#*:}"
    fi
done
# Without pkg-config, these headers are in folders of their own.
if [ "$1" = --cflags ]; then printf -- '-isystem /usr/include/%s ' freetype2 harfbuzz fribidi; fi
if command -v brew >/dev/null 2>&1; then
    prefix=$(brew --prefix)
    if [ "$1" = --libs ]; then
        printf -- '-L%s/lib -Wl,-rpath,%s/lib ' "$prefix" "$prefix"
    else
        printf -- '-isystem %s/include -isystem %s/include/freetype2 ' "$prefix" "$prefix"
    fi
fi
if [ "$1" = --libs ]; then echo -pthread -lm; fi
