"""Whatever goes wrong: a clear error, the right status, the old output as it was, and nothing left behind."""
import gzip
import os
import pty
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest

from conftest import BUILD, ROOT, SANITIZED, files_in, frames_of, needs, unsanitized

LONG_JOBS = {"frames": ["random", "--grid", 500, "--generations", 900000],
             "jump": ["random", "--grid", "infinite", "--rule", "B2/S", "--start", "1e9", "--generations", 1,
                      "--view", "all", "--engine", "hashlife"],
             "batch": ["random", "--grid", 500, "--generations", 900000, "--each", '{"output": ["old.gif", "b.gif"]}']}
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def old(lifegif):
    """After the test, the folder must hold just the old output."""
    lifegif.write("old.gif", "earlier")
    yield "old.gif"
    assert files_in(lifegif.folder) == {"old.gif": b"earlier"}


def await_work(process):
    """Returns once the process has used a tenth of a second."""
    while sum(map(int, open(f"/proc/{process.pid}/stat").read().split()[13:15])) < 10:
        assert process.poll() is None
        time.sleep(0.01)


@linux
@pytest.mark.threads
@pytest.mark.parametrize("job", LONG_JOBS)
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal(lifegif, old, job, stop):
    process = lifegif.start(*LONG_JOBS[job], *(["-o", old] * (job != "batch")), stderr=subprocess.PIPE,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        await_work(process)
        process.send_signal(stop)
        error = process.communicate(timeout=30)[1]
    finally:
        process.kill()
    assert process.returncode == -stop and (stop == signal.SIGKILL or b"interrupted" in error)


@linux
def test_a_full_disk_and_a_size_limit(lifegif, old):
    for words in [], ["--format", "apng"], ["--format", "rle"]:
        assert "No space left" in lifegif("glider", "-o", "/dev/full", *words, status=1).error
    with open("/dev/full", "w") as full:
        assert lifegif.start("list", "patterns", stdout=full).wait() == 1
    assert "cannot write old.gif" in lifegif("random", "-o", old, status=1, preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_FSIZE, (9000, 9000))).error


def test_bad_input_and_a_timeout(lifegif, old):
    lifegif("missing.json", "-o", old, status=2)
    lifegif(*LONG_JOBS["frames"], "-o", old, "--timeout", 0.2, status=1)
    lifegif(*LONG_JOBS["frames"], "-o", "%d.png", "--timeout", 0.2, status=1)


def test_a_closed_pipe(lifegif):
    process = lifegif.start(*LONG_JOBS["frames"], "-o", "-", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert process.stdout.read(6) == b"GIF89a"
    process.stdout.close()
    assert b"Broken pipe" in process.stderr.read() and process.wait() == 1


def test_a_read_only_folder(lifegif, old):
    # Root may write anywhere, unless it gives up the capability.
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        pytest.skip("running as root, without setpriv")
    lifegif.folder.chmod(0o555)
    before = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    assert "Permission denied" in lifegif("glider", "-o", old, status=1, before=before).error
    lifegif.folder.chmod(0o755)


def test_a_link_and_a_pipe_as_the_output(lifegif):
    expected = lifegif("glider", "-o", "-").stdout
    (lifegif.folder / "link.gif").symlink_to("real/a.gif")
    for _ in "dangling", "existing":
        lifegif("glider", "-o", "link.gif")
        assert (lifegif.folder / "link.gif").is_symlink() and (lifegif.folder / "real/a.gif").read_bytes() == expected
    os.mkfifo(lifegif.folder / "pipe.gif")
    process = lifegif.start("glider", "-o", "pipe.gif")
    assert (lifegif.folder / "pipe.gif").read_bytes() == expected and process.wait() == 0


def test_two_runs_writing_one_file(lifegif):
    words = [["random", "--seed", seed, "--generations", 500] for seed in range(4)]
    processes = [lifegif.start(*each, "-o", "a.gif") for each in words]
    assert [process.wait() for process in processes] == [0] * 4
    (content,) = files_in(lifegif.folder).values()
    assert content in [lifegif(*each, "-o", "-").stdout for each in words]


def on_a_terminal(lifegif, *words, **env):
    ours, theirs = pty.openpty()
    status = lifegif.start(*words, stdout=theirs, stderr=theirs, env={**os.environ, "TERM": "xterm", **env}).wait()
    text = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    return status, text


def test_a_terminal_gets_progress_and_no_picture(lifegif):
    assert on_a_terminal(lifegif, "glider", "-o", "-")[0] == 2
    assert b"ETA" in on_a_terminal(lifegif, *LONG_JOBS["frames"], "--timeout", 1.5, NO_COLOR="")[1]
    assert b"\x1b" not in on_a_terminal(lifegif, *LONG_JOBS["frames"], "--timeout", 1, NO_COLOR="1")[1]
    assert "ETA" not in lifegif(*LONG_JOBS["frames"], "--timeout", 1, status=1).error


def test_text_cannot_steer_a_terminal(lifegif):
    lifegif.write("a\x1b[2J.rle", "#N \x1b]0;title\x07 \u202e\nx = 1, y = 1\no!")
    for words in ["info"], ["info", "--json"], []:
        result = lifegif(*words, "a\x1b[2J.rle")
        assert not set("\x1b\x07\u202e") & set(result.stdout.decode() + result.error)


FAULT_JOBS = {
    "gif": ["in/c.json", "-o", "out/a.gif"], "apng": ["in/g.rle.gz", "--trail", 2, "--label", "-o", "out/a.png"],
    "sequence": ["blinker", "-o", "out/%d.png"], "sheet": ["blinker", "--format", "sheet", "-o", "out/a.png"],
    "hashlife": ["glider", "--engine", "hashlife", "--start", 99, "--generations", 1, "-o", "out/a.rle"],
    "gallery": ["gallery", "in/g.rle.gz", "-o", "out"], "rule": ["in/t.rle", "--generations", 2, "-o", "out/a.y4m"]}


@linux
@unsanitized
@pytest.mark.parametrize("job", FAULT_JOBS)
def test_each_allocation_and_each_write_failing_in_turn(lifegif, job):
    lifegif.write("in/c.json", {"pattern": ["block", {"cells": [[5, 5]], "advance": 1}], "max_bytes": "1MB"})
    lifegif.write("in/g.rle.gz", gzip.compress(b"#N G\nx = 3, y = 3\nbo$2bo$3o!"))
    lifegif.write("in/t.rle", "x = 1, y = 1, rule = T:T4,4\nA!")
    lifegif.write("in/T.rule", "@RULE T\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nvar a={0,1}\n1,a,a,2\n")
    out = lifegif.folder / "out"

    def run(**fault):
        shutil.rmtree(out, ignore_errors=True)
        result = lifegif(*FAULT_JOBS[job], "-j", 1, status=None,
                         env={"LD_PRELOAD": str(BUILD / "faults.so"), "FAULT_REPORT": "report", **fault})
        assert result.returncode in (0, 1, 2), (fault, result.error)
        return result, files_in(out), list(map(int, (lifegif.folder / "report").read_text().split()))

    _, whole, (allocations, writes, kept, _) = run()
    assert whole and writes
    for variable, count in ("FAIL_ALLOCATION", allocations), ("FAIL_WRITE", writes):
        for number in range(1, count + 1):
            result, files, (_, _, left, _) = run(**{variable: str(number)})
            assert left <= kept, (variable, number, "leak")
            if result.returncode:
                assert result.returncode == 1 and ("memory" in result.error or "No space" in result.error), result.error
                files = {name: data for name, data in files.items() if job != "gallery" or name.startswith("items")}
            assert files.items() <= whole.items() if result.returncode else files == whole, (variable, number)


def capped(lifegif, *words, status, seconds=20):
    """Under a cap on memory and on processor time, which unlike the clock does not depend on the machine's load."""
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds * (20 if SANITIZED else 1),) * 2)
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))

    return lifegif(*words, status=status, preexec_fn=cap).error


STILL = ["--generations", 1, "--view", {"width": 1, "height": 1}]
LIMITS = {
    "grid": ("65,536", lambda n: ["block", "--grid", [65536 + n, 2], *STILL]),
    "grid suffix": ("65,536", lambda n: ["block", "--rule", f"Life:P2,{65536 + n}", *STILL]),
    "canvas": ("16,384", lambda n: ["random", "--grid", [16384 + n, 1], "--cell-size", 1]),
    "size": ("16,384", lambda n: ["block", "--size", [16384 + n, 9]]),
    "frames": ("1,000,000", lambda n: ["random", "--grid", 1, "--cell-size", 1, "--generations", 10 ** 6 + n, "-j", 1]),
    "start": ("2^62", lambda n: ["glider", "--start", 2 ** 62 + n, *STILL]),
    "last generation": ("2^62", lambda n: ["glider", "--start", 2 ** 62 - 1, *STILL, "--generations", 2 + n]),
    "coordinate": ("2^62", lambda n: ["--pattern", {"name": "block", "at": [2 ** 62 - 1 + n, -2 ** 62]}]),
    "nesting": ("64", lambda n: ["block", "--renders", '[{"description":' + "[" * (62 + n) + "]" * (62 + n) + "}]"]),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_limit_just_below_and_just_above(lifegif, limit):
    name, words = LIMITS[limit]
    capped(lifegif, *words(0), "-o", "a.gif", status=0)
    assert f"limit of {name}" in capped(lifegif, *words(1), "-o", "a.gif", status=2, seconds=1)


@unsanitized
@pytest.mark.parametrize("start, size, name", [(b"{}", 64 << 20, "64 MiB"),
                                               (b"o!", 1 << 30, "1 GiB")])
def test_a_files_size_just_below_and_just_above(lifegif, start, size, name):
    path = lifegif.write("big", start.ljust(size))
    try:
        capped(lifegif, "info", path, "--no-search", status=0, seconds=60)
        with path.open("ab") as file:
            file.write(b" ")
        assert name in capped(lifegif, "info", path, status=2, seconds=1)
    finally:
        path.unlink()


ENDLESS_TABLE = "@RULE E\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n" + "".join(
    f"var {name}={{{','.join(map(str, range(256)))}}}\n" for name in "abcde") + "a,a,b,b,c,c,d,d,e,e\n"
# What each is refused with, and the file.
HOSTILE = {
    "long run": ("limit of 2^28", lambda: "999999999999o!"),
    "many long runs": ("limit of 2^28", lambda: "200000000o$" * 5000 + "!"),
    "gzip bomb": ("limit of 1 GiB", lambda: gzip.compress(b" " * (1 << 24)) * 300),
    "macrocell in itself": ("must be an earlier one", lambda: "[M2]\n4 1 1 1 1\n"),
    "endless table": ("limit of 1,048,576 transitions", lambda: "x = 1, y = 1, rule = E\no!"),
    "huge sweep": ("limit of 100,000",
                   lambda: {"each": {key: list(range(1, 200)) for key in ("seed", "start", "step", "margin")}}),
    "sweeps in many entries": ("limit of 100,000", lambda: {
        "each": {"seed": list(range(300)), "start": list(range(300))}, "renders": [{}] * 500}),
}


@pytest.mark.parametrize("case", HOSTILE)
def test_small_files_that_ask_for_huge_work(lifegif, case):
    reason, content = HOSTILE[case]
    lifegif.write("E.rule", ENDLESS_TABLE)
    error = capped(lifegif, lifegif.write("hostile.txt", content()), status=2, seconds=1)
    assert "hostile.txt" in error and reason in error


def test_the_timeout_holds_while_a_rule_table_expands(lifegif):
    """Nearly a million transitions, each with eight sets of over 200 states. In full that takes seconds."""
    variables = "".join(f"var v{size}={{{','.join(map(str, range(size)))}}}\n" for size in range(248, 256))
    lines = "".join(f"{state},{','.join(f'v{size}' for size in range(248, 256))},1\n" for state in range(1, 25))
    lifegif.write("W.rule",
                  f"@RULE W\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}{lines}")
    assert "timeout of 0.1" in capped(lifegif, "block", "--rule", "W", "--timeout", 0.1, status=1, seconds=1)


@needs("localedef", "locale")
def test_a_locale_with_a_decimal_comma_changes_nothing(lifegif):
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", lifegif.folder / "comma"], check=True)
    turkish = {"LOCPATH": str(lifegif.folder), "LC_ALL": "comma"}
    assert subprocess.run(["locale", "decimal_point"], env=os.environ | turkish, capture_output=True).stdout == b",\n"
    words = lifegif.write("a.json", '{"DENSITY": 0.25, "generations": 3}'), "--fps", "12.5", "-o", "-"
    assert lifegif(*words, env=turkish).stdout == lifegif(*words).stdout


def test_the_zone_the_folder_and_the_names_change_nothing(lifegif):
    config = ROOT / "configs/gun-billion.json"
    expected = lifegif(config, "-o", "-").stdout
    moved = lifegif.write("ünï 日本/çonfig.json", config.read_bytes())
    lifegif("çonfig.json", cwd=moved.parent, env={"TZ": "Asia/Kathmandu"})
    assert moved.with_suffix(".gif").read_bytes() == expected and len(frames_of(moved.with_suffix(".gif"))) == 30
