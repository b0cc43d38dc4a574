#!/usr/bin/env bash
# usage: action.sh key | install | run
# The steps of action.yml.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
folder=$RUNNER_TEMP/lifegif

case $1 in
key)
    # A bundle depends on the source, and on the system whose libraries it carries.
    digest=$(cd "$source" && find Makefile data scripts src /etc/os-release -follow -type f -print0 | LC_ALL=C sort -z |
        xargs -0 sha256sum | sha256sum)
    echo "key=lifegif-$(uname -m)-${digest%% *}" >> "$GITHUB_OUTPUT"
    ;;
install)
    if [ ! -x "$folder/bin/lifegif" ]; then
        work=$(mktemp -d)
        trap 'rm -rf "$work"' EXIT
        # The source may be the user's own checkout, which stays as it is.
        cp -R "$source"/{LICENSE,Makefile,data,docs,scripts,src,tests} "$work"
        make -C "$work" -j"$(nproc)" setup bundle
        mkdir -p "$folder"
        tar -xf "$work"/lifegif-*-linux-*.tar.gz -C "$folder" --strip-components 1
    fi
    echo "$folder/bin" >> "$GITHUB_PATH"
    ;;
run)
    # xargs splits at spaces and honours quotes, and expands nothing.
    list=$(mktemp)
    trap 'rm -f "$list"' EXIT
    xargs --no-run-if-empty printf '%s\0' <<< "$LIFEGIF_ARGS" > "$list"
    mapfile -d '' words < "$list"
    "$folder/bin/lifegif" "${words[@]}"
    ;;
esac
