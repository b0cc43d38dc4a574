#!/bin/sh
# Includes point one way: each folder of src/ may include only itself and the folders listed for it here.
# docs/architecture.md gives the reasons.
set -eu
status=0
for folder in src/*/; do
    layer=$(basename "$folder")
    case $layer in
    base) allowed='' ;;
    rule | pattern | encode) allowed='base' ;;
    engine) allowed='base rule pattern' ;;
    analysis) allowed='base rule pattern engine' ;;
    render) allowed='base rule pattern engine encode' ;;
    script) allowed='base pattern render' ;;
    director) allowed='base rule pattern engine analysis render' ;;
    figure) allowed='base engine analysis render director' ;;
    format) allowed='base encode render figure' ;;
    config) allowed='base rule pattern render format' ;;
    pipeline) allowed='base rule pattern engine encode analysis render script config' ;;
    batch) allowed='base pattern analysis config pipeline' ;;
    cli) allowed='base pattern analysis render config batch' ;;
    *) allowed='' ;;
    esac
    if grep -rn '#include "' "$folder" | grep -Ev "#include \"($(echo "$layer $allowed" | sed 's/ *$//; s/ /|/g'))/"; then
        echo "src/$layer may include only: $layer $allowed" >&2
        status=1
    fi
    if [ "$layer" != cli ] && grep -rnE '\b(printf|fprintf|puts|fputs|perror|exit)\("?[a-z0-9%]*[^,]*(stderr|stdout|\);)' \
        --include='*.c' "$folder"; then
        echo "only src/cli may print or exit" >&2
        status=1
    fi
done
exit $status
