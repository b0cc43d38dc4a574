"""Installing from a tarball, a Debian package and a clone, outside the checkout."""
import os
import re
import shutil
import subprocess

import pytest

from conftest import BINARY, ROOT, files_in, needs

pytestmark = pytest.mark.bulk
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS"))}


def run(*words, cwd):
    result = subprocess.run(list(map(str, words)), cwd=cwd, env=ENVIRONMENT, capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_works(prefix, same_source=True):
    config, output = prefix / "share/lifegif/configs/article.json", prefix.parent / "article.gif"
    run(prefix / "bin/lifegif", config, "-o", output, cwd=prefix)
    run(BINARY, config, "-o", output, "--check", cwd=prefix)
    assert not same_source or output.read_bytes() == run(BINARY, config, "-o", "-", cwd=prefix)
    run(prefix / "bin/lifegif", "gallery", "glider", "-o", prefix.parent / "site", cwd=prefix)


@needs("dpkg-shlibdeps")
def test_the_tarball_installs_and_makes_a_package(tmp_path):
    version = run(BINARY, "--version", cwd=ROOT).decode().split()[1]
    run("make", "dist", cwd=ROOT)
    run("tar", "-xf", shutil.move(ROOT / f"lifegif-{version}.tar.gz", tmp_path), cwd=tmp_path)
    source, stage = tmp_path / f"lifegif-{version}", tmp_path / "a stage"
    flags = "CC=gcc", "CFLAGS=-O0", "LDFLAGS=-Wl,-rpath,/marker", "PREFIX=/opt/x", f"DESTDIR={stage}"
    run("make", "-j2", "install", "deb", *flags, cwd=source)
    installed = files_in(stage / "opt/x")
    assert b"/marker" in installed["bin/lifegif"] and b"\\-\\-cell\\-size" in installed["share/man/man1/lifegif.1"]
    assert {"share/lifegif/schema.json", "share/bash-completion/completions/lifegif",
            "share/zsh/site-functions/_lifegif", "share/fish/vendor_completions.d/lifegif.fish"} <= set(installed)
    package = shutil.move(next(source.glob("*.deb")), tmp_path)
    shutil.copytree(stage, tmp_path / "kept")
    run("make", "uninstall", *flags, cwd=source)
    assert not files_in(stage)
    shutil.rmtree(source)
    assert_works(tmp_path / "kept/opt/x")
    depends = run("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    assert all(name in depends for name in (b"libpng", b"libgif", b"libcjson", b"libdeflate", b"zlib"))
    assert re.fullmatch(rb".+ <[^@ ]+@[^@ ]+>\n", run("dpkg-deb", "--field", package, "Maintainer", cwd=tmp_path))
    run("dpkg-deb", "--extract", package, "unpacked", cwd=tmp_path)
    assert_works(tmp_path / "unpacked/usr")


@needs("git")
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this tree is no git checkout")
def test_a_clone_sets_up_renders_and_installs(tmp_path):
    run("git", "clone", "-q", ROOT.as_uri(), "clone", cwd=tmp_path)
    output = run("make", "-j2", "setup", "demo", "install", "CFLAGS=-O0", f"PREFIX={tmp_path}/usr",
                 cwd=tmp_path / "clone")
    assert b"Installing" not in output and (tmp_path / "clone/out/article.gif").exists()
    assert run("git", "status", "--porcelain", cwd=tmp_path / "clone") == b""
    shutil.rmtree(tmp_path / "clone")
    # The checkout may hold changes that are not committed yet.
    assert_works(tmp_path / "usr", same_source=False)


@pytest.mark.parametrize("shell", [pytest.param(shell, marks=needs(shell)) for shell in ("bash", "zsh", "fish")])
def test_completions(lifegif, shell):
    script = lifegif.write("script", lifegif("--completions", shell).stdout)
    run(shell, "-n", script, cwd=lifegif.folder)
    asking = {"bash": "source ./script; COMP_WORDS=(lifegif --theme pa); COMP_CWORD=2; _lifegif; echo ${COMPREPLY[@]}",
              "zsh": "_arguments() { print -l -- $@ }; source ./script",
              "fish": "source ./script; complete -C 'lifegif --theme pa'"}
    assert b"paper" in run(shell, "-c", asking[shell], cwd=lifegif.folder)


@needs("bash")
@pytest.mark.parametrize("typed", ["--theme re", "--theme = re", "--theme=re"])
def test_bash_completes_a_value_without_what_bash_4_added(lifegif, typed):
    """Newer versions split a word at "=", and 3.2 does not."""
    lifegif.write("script", lifegif("--completions", "bash").stdout)
    asking = (f"enable -n mapfile readarray compopt; source ./script; COMP_WORDS=(lifegif {typed}); "
              f"COMP_CWORD={len(typed.split())}; _lifegif; echo ${{COMPREPLY[@]}}")
    assert run("bash", "-c", asking, cwd=lifegif.folder).split() == [b"readme-light", b"readme-dark"]


@pytest.mark.parametrize("pkg_config, message", [
    ("case $1 in --modversion) echo 2.7.4;; --atleast*) case $2 in harfbuzz*) exit 1;; esac;; esac", "2.9.1 or later"),
    (None, "pkg-config is missing")])
def test_make_names_what_the_build_lacks(lifegif, pkg_config, message):
    if pkg_config:
        lifegif.write("pkg-config", f"#!/bin/sh\n{pkg_config}\n").chmod(0o755)
    result = subprocess.run(["make", "-C", ROOT, f"BUILD={lifegif.folder}/build", f"{lifegif.folder}/build/cflags"],
                            env=os.environ | {"PKG_CONFIG": str(lifegif.folder / "pkg-config"), "MAKEFLAGS": ""},
                            capture_output=True, text=True)
    assert result.returncode and message in result.stderr
