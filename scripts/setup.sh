#!/bin/sh
# usage: setup.sh GOAL...
# Installs what those make goals need and the machine lacks. With nothing lacking, it does nothing.
set -eu

# A line for each need: the goals that have it, how to tell that it is met, and its apt, dnf and Homebrew packages.
# "-" is no package; "pip:" goes into build/venv, and "conda:" into build/tools if there is a micromamba.
# A check is header:FILE, python:MODULE, package:NAME or a program.
NEEDS='
*                    compiler              gcc,libc6-dev       gcc                  -
*                    pkg-config            pkg-config          pkgconf-pkg-config   pkgconf
*                    header:png.h          libpng-dev          libpng-devel         libpng
*                    header:gif_lib.h      libgif-dev          giflib-devel         giflib
*                    header:cjson/cJSON.h  libcjson-dev        cjson-devel          cjson
*                    header:libdeflate.h   libdeflate-dev      libdeflate-devel     libdeflate
*                    header:zlib.h         zlib1g-dev          zlib-devel           -
*                    header:ft2build.h     libfreetype-dev     freetype-devel       freetype
*                    header:webp/demux.h   libwebp-dev         libwebp-devel        webp
*                    header:uniconv.h      libunistring-dev    libunistring-devel   libunistring
*                    header:hb-subset.h    libharfbuzz-dev     harfbuzz-devel       harfbuzz
*                    header:raqm.h         libraqm-dev         libraqm-devel        libraqm
*                    fonts                 fonts-dejavu-core   dejavu-sans-fonts,dejavu-sans-mono-fonts font-dejavu
check,test,units,sanitize,lint header:cmocka.h   libcmocka-dev       libcmocka-devel      cmocka
check,test,sanitize        python:pytest         python3-pytest      python3-pytest       pip:pytest
check,test,sanitize        python:xdist          python3-pytest-xdist python3-pytest-xdist pip:pytest-xdist
check,test,sanitize        python:jsonschema     python3-jsonschema  python3-jsonschema   pip:jsonschema
test,sanitize,bench  python:selenium       python3-selenium    python3-selenium     pip:selenium
check,test,sanitize,sweep,bench,lint python:numpy python3-numpy       python3-numpy        pip:numpy
check,test,sanitize,sweep,bench,lint python:PIL  python3-pil         python3-pillow       pip:pillow
check,test,sanitize,bench  python:matplotlib     python3-matplotlib  python3-matplotlib   pip:matplotlib
test                 python:IPython        python3-ipython     python3-ipython      pip:ipython
test,sanitize,sweep,bench ffmpeg           ffmpeg              ffmpeg-free          ffmpeg
test,sanitize,bench  gifsicle              gifsicle            gifsicle             gifsicle
test,sanitize,bench  bgolly                golly               golly                -
test,sanitize,bench  /usr/bin/time         time                time                 -
test,sanitize,bench  gif2webp              webp                libwebp-tools        webp
test,sanitize        pngcheck              pngcheck            pngcheck             pngcheck
test,sanitize        rsvg-convert          librsvg2-bin        librsvg2-tools       librsvg
test,sanitize        pdftoppm              poppler-utils       poppler-utils        poppler
test,sanitize        mutool                mupdf-tools         mupdf                mupdf-tools
test,sanitize        gs                    ghostscript         ghostscript          ghostscript
check,test,sanitize  python:fontTools      python3-fonttools   python3-fonttools    pip:fonttools
test,sanitize        package:fonts-noto-core fonts-noto-core   -                    -
test,sanitize        package:fonts-noto-cjk fonts-noto-cjk     -                    -
test,sanitize,sweep  qpdf                  qpdf                qpdf                 qpdf
test,sanitize        gif2rgb               giflib-tools        giflib-utils         -
test,sanitize        parallel              parallel            parallel             parallel
test,sanitize,bench  git                   git                 git                  -
test,bench           chromium              debian:chromium     -                    -
test,bench           chromedriver          debian:chromium-driver -                 -
test                 firefox-esr           debian:firefox-esr  -                    -
test,lint            npm                   npm                 nodejs-npm           node
test,sanitize        pgrep                 procps              procps-ng            -
test                 strace                strace              strace               -
test                 zsh                   zsh                 zsh                  zsh
test                 fish                  fish                fish                 fish
test,deb             dpkg-shlibdeps        dpkg-dev            -                    -
test,bundle,wheel,test-aarch64 patchelf    patchelf            patchelf             -
test,wheel           python:setuptools     python3-setuptools  python3-setuptools   pip:setuptools
test,wheel           python:wheel          python3-wheel       python3-wheel        pip:wheel
test,wheel           python:build.env      python3-build       python3-build        pip:build
test                 package:python3-venv  python3-venv        -                    -
test                 package:python3-wheel-whl python3-wheel-whl -                  -
test                 python:yaml           python3-yaml        python3-pyyaml       pip:pyyaml
test                 python:nbclient       python3-nbclient    python3-nbclient     pip:nbclient
test                 python:ipykernel      python3-ipykernel   python3-ipykernel    pip:ipykernel
test                 actionlint            conda:actionlint    conda:actionlint     actionlint
test,sanitize        package:locales       locales             -                    -
lint,sanitize,sweep,fuzz clang             clang               clang                -
sanitize,sweep,fuzz  package:libclang-rt-dev libclang-rt-dev   -                    -
lint                 clang-format          clang-format        clang-tools-extra    clang-format
lint                 clang-tidy            clang-tidy          clang-tools-extra    -
lint                 shellcheck            shellcheck          ShellCheck           shellcheck
lint                 python:flake8         python3-flake8      python3-flake8       pip:flake8
lint                 python:mypy           python3-mypy        python3-mypy         pip:mypy
test-aarch64         aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu -                  -
test-aarch64         qemu-aarch64          qemu-user           -                    -
test-aarch64         package:libcmocka-dev:arm64 libc6-dev:arm64,libpng-dev:arm64,libgif-dev:arm64,libcjson-dev:arm64,libdeflate-dev:arm64,libfreetype-dev:arm64,libwebp-dev:arm64,libunistring-dev:arm64,libharfbuzz-dev:arm64,libraqm-dev:arm64,libcmocka-dev:arm64 - -
'

has() { command -v "$1" >/dev/null 2>&1; }

compiles() {
    # shellcheck disable=SC2046
    printf '#include <%s>\n' stdarg.h stddef.h stdint.h setjmp.h "$1" |
        ${CC:-cc} $(sh scripts/flags.sh --cflags) -E -x c - >/dev/null 2>&1
}

is_met() {
    case $1 in
    compiler) compiles stdio.h ;;
    fonts) sh scripts/fonts.sh --folder >/dev/null 2>&1 ;;
    header:*) compiles "${1#*:}" ;;
    python:*) "$python" -c "import importlib.util as u, sys; sys.exit(not u.find_spec('${1#*:}'))" 2>/dev/null ;;
    package:*) dpkg -s "${1#*:}" >/dev/null 2>&1 ;;
    *) has "$1" ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

manager=none
for candidate in brew dnf apt-get; do
    if has $candidate; then manager=$candidate; fi
done
python=$(sh scripts/python.sh)
packages='' wheels='' tools=''
while read -r goals check apt dnf brew; do
    wanted=false
    for goal in '*' "$@"; do
        case ,$goals, in *,"$goal",*) wanted=true ;; esac
    done
    if ! $wanted || is_met "$check"; then continue; fi
    case $manager in dnf) name=$dnf ;; brew) name=$brew ;; *) name=$apt ;; esac
    case $name in
    -) ;;
    pip:*) wheels="$wheels ${name#*:}" ;;
    conda:*) if has micromamba && [ ! -x "build/tools/bin/$check" ]; then tools="$tools ${name#*:}"; fi ;;
    # Ubuntu's Chromium is a snap. The page's tests skip without it.
    debian:*) if grep -qx ID=debian /etc/os-release 2>/dev/null; then packages="$packages ${name#*:}"; fi ;;
    *) packages="$packages $(echo "$name" | tr , ' ')" ;;
    esac
done <<EOF
$NEEDS
EOF

# shellcheck disable=SC2086
if [ -n "$packages" ]; then
    echo "Installing:$packages"
    case $manager in
    apt-get)
        case $packages in *:arm64*) as_root dpkg --add-architecture arm64 ;; esac
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
        ;;
    dnf) as_root dnf install -y $packages ;;
    brew) brew install $packages ;;
    *)
        echo "There is no apt, dnf or Homebrew here. Install your system's equivalents of those, and run make." >&2
        exit 1
        ;;
    esac
fi
# shellcheck disable=SC2086
if [ -n "$wheels" ]; then
    python3 -m venv --system-site-packages build/venv
    build/venv/bin/pip install $wheels
fi
# shellcheck disable=SC2086
if [ -n "$tools" ]; then
    micromamba create -y -q -p "$PWD/build/tools" -c conda-forge $tools
fi
