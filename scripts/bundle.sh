#!/bin/sh
# usage: bundle.sh BINARY FOLDER
# Fills the folder with the program, every library that it needs but glibc's, and their licences. CC is the compiler
# that built it, and knows where the libraries of its processor lie. The licences come from Debian's packages.
set -eu
umask 022
stage=$2
for tool in patchelf dpkg-query; do
    if ! command -v $tool >/dev/null; then
        echo "A bundle is made on Debian or Ubuntu, and $tool is missing. 'make setup bundle' installs it." >&2
        exit 1
    fi
done
rm -rf "$stage"
mkdir -p "$stage/bin" "$stage/lib" "$stage/licenses"

add_licence() {
    # Since /lib became /usr/lib, a package may list its file under either.
    package=$({ dpkg-query -S "$1" || dpkg-query -S "${1#/usr}"; } 2>/dev/null | sed 's/: .*//; q')
    dpkg-query -W -f '${Package} ${Version}, from the source package ${source:Package}\n' "$package" \
        >> "$stage/licenses/packages.txt"
    cp "/usr/share/doc/${package%:*}/copyright" "$stage/licenses/${package%:*}.txt"
}

add_libraries_of() {
    for name in $(patchelf --print-needed "$1"); do
        case $name in libc.so.* | libm.so.* | libpthread.so.* | libdl.so.* | librt.so.* | ld-linux*) continue ;; esac
        if [ -e "$stage/lib/$name" ]; then continue; fi
        path=$(realpath "$(${CC:-cc} -print-file-name="$name")")
        install -m 644 "$path" "$stage/lib/$name"
        add_licence "$path"
        add_libraries_of "$path"
    done
}

install -m 755 "$1" "$stage/bin/lifegif"
"$(${CC:-cc} -print-prog-name=strip)" "$stage/bin/lifegif"
add_libraries_of "$1"
# Unlike the newer kind of run path, this one also holds for the libraries' own libraries.
# shellcheck disable=SC2016
patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$stage/bin/lifegif"

cp LICENSE "$stage/licenses/lifegif.txt"
cp docs/dejavu-license.txt "$stage/licenses/dejavu.txt"
# Debian's files point to these texts, and do not repeat them.
for text in /usr/share/common-licenses/*; do
    if grep -qF "$text" "$stage"/licenses/*.txt; then cp "$text" "$stage/licenses/"; fi
done
