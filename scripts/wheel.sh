#!/bin/sh
# usage: wheel.sh PYTHON BUNDLE ARCH
# Makes the wheel from an unpacked bundle. Its tag names the newest glibc that any of the bundle's files asks for.
set -eu
glibc=$(readelf --version-info "$2"/bin/* "$2"/lib/* | sed -n 's/.*Name: GLIBC_2\.\([0-9]*\).*/\1/p' | sort -n | tail -n 1)
LIFEGIF_BUNDLE=$2 LIFEGIF_PLATFORM=manylinux_2_${glibc}_$3 "$1" -m build --wheel --no-isolation --outdir . > "$2.log" ||
    { cat "$2.log"; exit 1; }
tail -n 1 "$2.log"
