#!/bin/sh
# usage: deb.sh VERSION
# Makes lifegif_VERSION_ARCH.deb. dpkg-shlibdeps finds the dependencies from the binary.
set -eu
umask 022
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage=$work/debian/lifegif
${MAKE:-make} install PREFIX=/usr DESTDIR="$stage"
strip "$stage/usr/bin/lifegif"
gzip -9n "$stage/usr/share/man/man1/lifegif.1"
mv "$stage/usr/share/zsh/site-functions" "$stage/usr/share/zsh/vendor-completions"
install -d "$stage/usr/share/doc/lifegif"
cat LICENSE docs/dejavu-license.txt > "$stage/usr/share/doc/lifegif/copyright"
mkdir "$stage/DEBIAN"
printf 'Source: lifegif\n\nPackage: lifegif\nArchitecture: any\n' > "$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps -O debian/lifegif/usr/bin/lifegif)
# The maintainer is whoever makes the package, and the field needs an address.
name=${DEBFULLNAME:-$(git config user.name 2>/dev/null || id -un)}
address=${DEBEMAIL:-$(git config user.email 2>/dev/null || echo "$(id -un)@$(uname -n)")}
cat > "$stage/DEBIAN/control" <<EOF
Package: lifegif
Version: $1
Architecture: $(dpkg --print-architecture)
Maintainer: $name <$address>
Installed-Size: $(du -sk "$stage/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Suggests: golly, ffmpeg
Section: graphics
Priority: optional
Description: animate Conway's Game of Life and its relatives as GIF or PNG
 lifegif reads a pattern file or a JSON config, picks the view and the length,
 and writes an animation, or a whole gallery of them.
EOF
dpkg-deb --root-owner-group --build "$stage" .
