"""Runs generated jobs on all cores, and prints each finding with its seed and config.

usage: run.py BINARY COUNT [FIRST_SEED]
"""
import collections
import json
import multiprocessing
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from sweep.jobs import Generator  # noqa: E402
from sweep.judge import Judge  # noqa: E402

JOBS_PER_PIECE = 25


def read_schema(binary):
    return json.loads(subprocess.run([binary, "schema"], capture_output=True, check=True).stdout)


def read_styles(binary):
    lines = subprocess.run([binary, "list", "styles", "--json"], capture_output=True, check=True).stdout.splitlines()
    return {style["name"]: style["config"] for style in map(json.loads, lines)}


def sweep(binary, seeds):
    """Returns how often each status came, and a text for each finding."""
    schema, styles = read_schema(binary), read_styles(binary)
    statuses, findings = collections.Counter(), []
    with tempfile.TemporaryDirectory() as folder:
        judge = Judge(binary, folder, styles)
        for seed in seeds:
            job = Generator(schema, styles, seed).job()
            try:
                statuses[judge.try_job(job)] += 1
            except Exception as finding:  # A decoder's complaint is a finding too.
                findings.append(f"seed {seed}: {job.subcommand} {json.dumps(job.config)} {job.flags}\n  {finding!r}")
    return statuses, findings


def sweep_piece(piece):
    return sweep(*piece)


def main(binary, count, first=0):
    seeds = range(int(first), int(first) + int(count))
    binary = str(Path(binary).resolve())
    pieces = [(binary, seeds[at:at + JOBS_PER_PIECE]) for at in range(0, len(seeds), JOBS_PER_PIECE)]
    statuses, found = collections.Counter(), 0
    with multiprocessing.Pool() as pool:
        for some_statuses, findings in pool.imap_unordered(sweep_piece, pieces):
            statuses += some_statuses
            found += len(findings)
            for finding in findings:
                print(finding, flush=True)
    print(f"{len(seeds)} jobs, {found} findings; by exit status: {dict(sorted(statuses.items()))}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
