#!/bin/sh
# Prints the table of built-in patterns as C.
set -eu
awk -F '\t' '
    BEGIN { print "#include \"pattern/library.h\"\nconst struct library_entry library_entries[] = {" }
    /^#/ { next }
    NF != 9 { print FILENAME ": line " NR ": expected 9 columns" > "/dev/stderr"; exit 1 }
    {
        discoverer = $3 == "" ? "NULL" : "\"" $3 "\""
        printf "{\"%s\", \"%s\", %s, \"%s\", %d, %d, %d, %d, \"%s\"},\n", $1, $2, discoverer, $4, $5, $6, $7, $8, $9
        count++
    }
    END { print "};\nconst size_t library_size = " count ";" }
' "$1"
