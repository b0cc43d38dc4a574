#!/bin/sh
# Holds the shape that docs/architecture.md describes.
set -eu
status=0

# usage: refuse REASON GREP-ARGUMENT...
refuse() {
    reason=$1
    shift
    if grep -rnE --include='*.[ch]' "$@"; then
        echo "$reason" >&2
        status=1
    fi
}

# Includes point one way: each folder may include only itself and the folders listed for it.
for folder in src/*/; do
    layer=$(basename "$folder")
    case $layer in
    base) allowed='' ;;
    os | cells | text) allowed='base' ;;
    rule) allowed='base os' ;;
    pattern) allowed='base os cells' ;;
    engine) allowed='base os cells rule pattern' ;;
    source) allowed='base cells rule pattern engine' ;;
    analysis) allowed='base os cells rule pattern engine' ;;
    config) allowed='base os rule pattern text analysis' ;;
    scene) allowed='base os cells rule pattern text source analysis config' ;;
    model) allowed='base text source analysis' ;;
    plan) allowed='base cells rule text source analysis config scene model' ;;
    draw) allowed='base text source analysis model' ;;
    output) allowed='base os pattern model draw' ;;
    batch) allowed='base os pattern analysis config scene plan output' ;;
    manifest) allowed='base os config scene output batch' ;;
    gallery) allowed='base os pattern source analysis config scene plan output batch manifest' ;;
    cli) allowed='base os pattern analysis config batch manifest gallery' ;;
    *) allowed='' ;;
    esac
    if grep -rn '#include "' "$folder" | grep -Ev "#include \"($(echo "$layer $allowed" | sed 's/ *$//; s/ /|/g'))/"; then
        echo "src/$layer may include only: $layer $allowed" >&2
        status=1
    fi
    [ "$layer" = cli ] || refuse "only src/cli may print or exit" \
        '\b(printf|fprintf|puts|fputs|perror|exit)\("?[a-z0-9%]*[^,]*(stderr|stdout|\);)' "$folder"
done

find src -type d | while read -r folder; do
    if [ "$(find "$folder" -maxdepth 1 -type f | wc -l)" -gt 30 ]; then
        echo "$folder holds more than 30 files; give some of them a subfolder" >&2
        exit 1
    fi
done || status=1

refuse "files, processes and threads belong in src/os" '#include <(fcntl|dirent|pthread|spawn|sys/(stat|wait))\.h>|\bfopen\(' src/base
refuse "planning reaches cells through the source; only findings.c may take its universe" \
    --exclude=findings.c 'simulation_universe\(' src/plan src/draw src/output

# Drawing and output see the finished plan, and nothing that leads to it, by way of any header.
# shellcheck disable=SC2046
if ${CC:-cc} -MM -Isrc -D_GNU_SOURCE $(sh scripts/flags.sh --cflags) $(find src/draw src/output -name '*.c') |
    grep -E 'src/(config|scene|plan)/'; then
    echo "src/draw and src/output may not reach a header of src/config, src/scene or src/plan" >&2
    status=1
fi
# They hold the plan only through pointers to const, so the compiler refuses any change to it.
PLAN_TYPES='struct (plan|shot|panel|sequence|slot|sign|mark|plot|inks|palette|types|coloring_plan|trail_plan) \*'
if grep -rnE "$PLAN_TYPES" src/draw src/output | sed -E "s/const $PLAN_TYPES//g" | grep -E "$PLAN_TYPES"; then
    echo "src/draw and src/output may point into the plan only as const" >&2
    status=1
fi
exit $status
