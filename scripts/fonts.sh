#!/bin/sh
# usage: fonts.sh --folder | --source
# Prints the system's folder of DejaVu, or a C file that embeds three of its fonts. FONT_DIR names another folder.
set -eu
for folder in "${FONT_DIR:-}" /usr/share/fonts/truetype/dejavu /usr/share/fonts/dejavu /usr/share/fonts/TTF \
    "${HOME:-}/Library/Fonts" /usr/share/fonts; do
    if [ -d "$folder" ] && [ -n "$(find "$folder/" -name DejaVuSansMono.ttf)" ]; then break; fi
    folder=''
done
if [ -z "$folder" ]; then
    echo "The DejaVu fonts are missing. 'make setup' installs them, or FONT_DIR names their folder." >&2
    exit 1
fi
if [ "$1" = --folder ]; then
    echo "$folder"
    exit
fi
# The assembler takes a file as it is. As C, these two megabytes would take the compiler many seconds.
if [ "$(uname)" = Darwin ]; then prefix=_ section=.const_data; else prefix='' section='.section .rodata'; fi
for font in sans:DejaVuSans bold:DejaVuSans-Bold mono:DejaVuSansMono; do
    name=${prefix}font_${font%:*}
    path=$(find "$folder/" -name "${font#*:}.ttf" | sort | head -n 1)
    printf '__asm__("%s\\n.globl %s\\n.globl %s_end\\n.p2align 4\\n%s:\\n.incbin \\"%s\\"\\n%s_end:\\n.text");\n' \
        "$section" "$name" "$name" "$name" "$path" "$name"
done
