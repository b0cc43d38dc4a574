"""The golden pictures: a digest of what each command of commands.txt draws, so that no picture changes by accident.

usage: record.py BINARY [NAME...]    records what that binary gives, for the named commands or for all

A line of commands.txt is a name and the words of a command. $CORPUS, $BOOK and $GOLLY stand for folders of patterns
that are not in this tree. Look at the pictures that changed before you record them again.
"""
import hashlib
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(HERE.parent))
import decode  # noqa: E402

FOLDERS = {"$CORPUS": ROOT.parent / "shared/corpus/lifewiki", "$BOOK": ROOT.parent / "shared/textbook/patterns",
           "$GOLLY": Path("/usr/share/golly/Patterns")}
RECORDS = HERE / "records.jsonl"


def commands():
    lines = [shlex.split(line) for line in (HERE / "commands.txt").read_text().splitlines()]
    return {name: words for name, *words in lines}


def records():
    return {record["name"]: record for record in map(json.loads, RECORDS.read_text().splitlines())}


def absent_folders(words):
    return [str(folder) for mark, folder in FOLDERS.items() if mark in " ".join(words) and not folder.is_dir()]


def spell_out(word):
    mark, slash, rest = word.partition("/")
    return f"{FOLDERS[mark]}{slash}{rest}" if mark in FOLDERS else word


def digest_of(paths):
    """Of the decoded frames, their timing and the looping; or of the bytes, where a format has no other form."""
    digest = hashlib.sha256()
    for path in paths:
        content = path.read_bytes()
        if not content.startswith((b"GIF", b"\x89PNG")):
            digest.update(content)
            continue
        digest.update(repr(decode.looping(path)).encode())
        for pixels, milliseconds in decode.play(path):
            digest.update(repr((pixels.shape, float(milliseconds))).encode() + pixels.tobytes())
    return digest.hexdigest()[:24]


def observe(binary, words):
    """What the command writes into out/, and what `info` says of it."""
    with tempfile.TemporaryDirectory() as folder:
        def run(*more):
            result = subprocess.run([binary, *more, *map(spell_out, words), "--json"], cwd=folder, capture_output=True)
            assert result.returncode == 0, result.stderr
            return json.loads(result.stdout)

        shutil.copytree(HERE.parent / "inputs", folder, dirs_exist_ok=True)
        report = run("-o", "out/")
        info = run("info")
        del info["input"]
        digest = digest_of(sorted(Path(folder, "out").iterdir()))
    return {"frames": report["frames"], "size": report["size"], "digest": digest, "info": info}


def main(binary, *names):
    known = records() if names else {}
    for name, words in commands().items():
        if name in names or not names:
            known[name] = {"name": name} | observe(Path(binary).resolve(), words)
    RECORDS.write_text("".join(json.dumps(known[name], separators=(",", ":")) + "\n" for name in commands()))


if __name__ == "__main__":
    main(*sys.argv[1:])
