#!/bin/sh
# usage: release.sh NUMBER
# Builds an earlier release from the git history, unless that is done, and prints the path of its binary.
set -eu
case $1 in
1) commit=28322a3 ;;
2) commit=66fe6bd ;;
3) commit=f35ae97 ;;
*)
    echo "There is no release $1." >&2
    exit 1
    ;;
esac
folder=$PWD/build/release-$1
if [ ! -x "$folder/lifegif" ]; then
    git rev-parse --quiet --verify "$commit^{commit}" >/dev/null || {
        echo "Release $1 is commit $commit, which is not here. Use a full git clone." >&2
        exit 1
    }
    mkdir -p "$folder"
    git archive "$commit" | tar -x -C "$folder"
    MAKEFLAGS='' make -j2 -C "$folder" >/dev/null
fi
echo "$folder/lifegif"
