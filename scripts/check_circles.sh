#!/bin/sh
# usage: check_circles.sh OBJECT...
# Fails if source files call each other in a circle. Each object is ordered before those whose symbols it uses.
set -eu
nm -A -g -P "$@" |
    awk '$3 == "U" { user[++uses] = $1; used[uses] = $2; next }
         { home[$2] = $1 }
         END { for (i = 1; i <= uses; i++) if (used[i] in home) print user[i], home[used[i]] }' |
    tsort >/dev/null
