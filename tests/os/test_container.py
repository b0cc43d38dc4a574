"""A container's limits lower the defaults. The preloaded library shows lifegif control groups of the test's making."""
import os
import sys

import pytest

from conftest import BUILD, unsanitized

pytestmark = [unsanitized, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]
LAYOUTS = {
    "version 2": {"proc/self/cgroup": "0::/jobs/one\n", "sys/fs/cgroup/jobs/one/cpu.max": "50000 100000\n",
                  "sys/fs/cgroup/jobs/one/memory.max": "max\n", "sys/fs/cgroup/jobs/memory.max": f"{16 << 20}\n"},
    "version 1, with the host's paths": {
        "proc/self/cgroup": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n",
        "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "100000\n", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes": f"{16 << 20}\n"}}
LARGE_JOB = "random", "--grid", 8000, "--generations", 1, "--size", 50


@pytest.fixture(params=LAYOUTS)
def container(request, lifegif):
    for name, content in LAYOUTS[request.param].items():
        lifegif.write(name, content)
    return {"LD_PRELOAD": str(BUILD / "faults.so"), "FAULT_ROOT": str(lifegif.folder), "FAULT_REPORT": "report"}


def threads_started(lifegif, *words, env):
    lifegif("random", *words, env=env)
    return int((lifegif.folder / "report").read_text().split()[3])


def test_a_memory_limit_lowers_max_memory(lifegif, container):
    assert "(12 MiB)" in lifegif(*LARGE_JOB, env=container, status=1).error


def test_a_given_max_memory_wins(lifegif, container):
    lifegif(*LARGE_JOB, "--max-memory", "1GB", env=container)


def test_a_quota_of_one_core_starts_no_thread(lifegif, container):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("there is only one core anyway")
    roomy = "--max-memory", "1GB"
    assert threads_started(lifegif, *roomy, env=container) == 0
    assert threads_started(lifegif, *roomy, "-j", 2, env=container) > 0
