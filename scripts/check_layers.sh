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
    rule | pattern | text) allowed='base' ;;
    engine) allowed='base rule pattern' ;;
    source | analysis) allowed='base rule pattern engine' ;;
    config) allowed='base rule pattern text analysis' ;;
    scene) allowed='base rule pattern text engine source analysis config' ;;
    plan) allowed='base rule pattern text source analysis config scene' ;;
    draw) allowed='base pattern text source analysis plan' ;;
    output) allowed='base rule pattern text source plan draw' ;;
    batch) allowed='base pattern source analysis config scene plan output' ;;
    manifest) allowed='base config scene output batch' ;;
    gallery) allowed='base rule pattern source analysis config scene plan output batch manifest' ;;
    cli) allowed='base rule pattern engine analysis config batch manifest gallery' ;;
    *) allowed='' ;;
    esac
    if grep -rn '#include "' "$folder" | grep -Ev "#include \"($(echo "$layer $allowed" | sed 's/ *$//; s/ /|/g'))/"; then
        echo "src/$layer may include only: $layer $allowed" >&2
        status=1
    fi
    [ "$layer" = cli ] || refuse "only src/cli may print or exit" \
        '\b(printf|fprintf|puts|fputs|perror|exit)\("?[a-z0-9%]*[^,]*(stderr|stdout|\);)' "$folder"
done

# Drawing and output see the finished plan, and nothing that leads to the config, by way of any header.
# shellcheck disable=SC2046
if ${CC:-cc} -MM -Isrc -D_GNU_SOURCE $(sh scripts/flags.sh --cflags) $(find src/draw src/output -name '*.c') |
    grep -E 'src/(config|scene)/'; then
    echo "src/draw and src/output may not reach a header of src/config or src/scene" >&2
    status=1
fi
# They hold the plan only through pointers to const, so the compiler refuses any change to it.
PLAN_TYPES='struct (plan|shot|panel|sequence|slot|sign|mark|plot|inks|palette|types|coloring_plan|trail_plan) \*'
if grep -rnE "$PLAN_TYPES" src/draw src/output | sed -E "s/const $PLAN_TYPES//g" | grep -E "$PLAN_TYPES"; then
    echo "src/draw and src/output may point into the plan only as const" >&2
    status=1
fi
exit $status
