"""A manifest removes an output only on evidence that it is no longer wanted."""
import json
import os
import random
import shutil
import subprocess
import time

import pytest

from conftest import ROOT, files_in, needs

MANIFEST = "--manifest", "m"


def pictures(lifegif, folder="out"):
    return list(files_in(lifegif.folder / folder))


@pytest.fixture
def three(lifegif):
    for name in "abc":
        lifegif.write(f"{name}.json", {"pattern": "toad", "output": f"out/{name}.gif"})
    lifegif("a.json", "b.json", "c.json", *MANIFEST)
    return ["a.gif", "b.gif", "c.gif"]


def test_a_folder_that_is_moved_and_linked_keeps_its_pictures(lifegif):
    lifegif("glider", "toad", "-o", "out/", *MANIFEST)
    (lifegif.folder / "out").rename(lifegif.folder / "big")
    (lifegif.folder / "out").symlink_to("big")
    for flags in [], ["--prune"], ["--prune", "--check"]:
        lifegif("glider", "toad", "-o", "out/", *MANIFEST, *flags)
        assert pictures(lifegif, "big") == ["glider.gif", "toad.gif"]


@pytest.mark.parametrize("words", [["a.jsn"], ["a.json", "b.jsn"], ["a.json", "--pattern", "tood"],
                                   ["a.json", "--each", {"rule": ["lief"]}, "-o", "out/"], ["a.json", "-o", "a.mp4"]],
                         ids=str)
@pytest.mark.parametrize("flags", [[], ["--prune"]], ids=str)
def test_a_run_that_fails_removes_nothing(lifegif, three, words, flags):
    (lifegif.folder / "c.json").unlink()
    assert lifegif(*words, *MANIFEST, *flags, env={"PATH": ""}, status=None).returncode
    assert pictures(lifegif) == three


@pytest.mark.parametrize("words", [["a.json"], ["a.json", "-o", "/dev/null"], ["block"],
                                   ["a.json", "b.json", "c.json", "-o", "elsewhere/"]], ids=str)
def test_what_a_run_does_not_make_stays_and_stays_recorded(lifegif, three, words):
    lifegif(*words, *MANIFEST)
    lifegif(*words, *MANIFEST, "--check", status=3 if "/dev/null" in words else 0)
    assert pictures(lifegif) == three
    assert "0 rendered, 3 unchanged" in lifegif("a.json", "b.json", "c.json", *MANIFEST).error


def test_a_run_from_another_folder_removes_nothing(lifegif):
    lifegif.write("sub/a.rle", "3o!")
    lifegif("sub/a.rle", "-o", "out/", *MANIFEST)
    lifegif.write("sub/a.rle", "2o$2o!")
    lifegif("a.rle", "-o", "out/", "--manifest", "../m", cwd=lifegif.folder / "sub")
    assert pictures(lifegif) == ["a.gif"] == pictures(lifegif, "sub/out")


def test_inputs_do_not_seem_gone_when_the_manifests_folder_has_moved(lifegif):
    for name in "ab":
        lifegif.write(f"{name}.rle", "3o!")
    lifegif("a.rle", "b.rle", "-o", "site/", "--manifest", "site/m")
    (lifegif.folder / "deep").mkdir()
    (lifegif.folder / "site").rename(lifegif.folder / "deep/site")
    lifegif("a.rle", "-o", "deep/site/", "--manifest", "deep/site/m")
    assert pictures(lifegif, "deep/site") == ["a.gif", "b.gif", "m"]


def test_the_output_of_a_file_that_is_gone_is_removed(lifegif, three):
    (lifegif.folder / "c.json").unlink()
    assert "c.gif has left the batch" in lifegif("a.json", *MANIFEST, "--check", status=3).error
    lifegif("a.json", *MANIFEST)
    assert pictures(lifegif) == ["a.gif", "b.gif"]


def test_an_edit_counts_only_in_a_run_like_the_one_that_made_the_output(lifegif, three):
    lifegif.write("c.json", {"pattern": "toad", "output": "out/d.gif"})
    lifegif("a.json", *MANIFEST)
    lifegif("c.json", "-o", "other.gif", *MANIFEST)
    assert pictures(lifegif) == three
    lifegif("../c.json", "--manifest", "../m", cwd=lifegif.folder / "out")
    assert pictures(lifegif) == ["a.gif", "b.gif", "d.gif"]


def test_an_edit_does_not_count_where_a_link_sends_the_output_elsewhere(lifegif):
    for target, pattern in ("v1", "toad"), ("v2", "beacon"):
        (lifegif.folder / target).mkdir()
        (lifegif.folder / "out").unlink(missing_ok=True)
        (lifegif.folder / "out").symlink_to(target)
        lifegif(lifegif.write("a.json", {"pattern": pattern, "output": "out/a.gif"}).name, *MANIFEST)
    assert pictures(lifegif, "v1") == ["a.gif"] == pictures(lifegif, "v2")


@pytest.mark.parametrize("flags", [["--panels", "-o", "out/"], ["-o", "out/{index}.gif"]], ids=str)
def test_an_edit_does_not_count_where_the_output_depends_on_other_inputs(lifegif, flags):
    for name in "ab":
        lifegif.write(f"{name}.rle", "3o!")
    lifegif("a.rle", "b.rle", *flags, *MANIFEST)
    before = set(pictures(lifegif))
    for name in "ab":
        lifegif(lifegif.write(f"{name}.rle", "2o$2o!").name, *flags, *MANIFEST)
    assert before <= set(pictures(lifegif))


def test_prune_removes_what_the_run_does_not_make(lifegif, three):
    assert "b.gif has left the batch" in lifegif("a.json", *MANIFEST, "--prune", "--check", status=3).error
    assert pictures(lifegif) == three
    lifegif("a.json", *MANIFEST, "--prune")
    assert pictures(lifegif) == ["a.gif"]
    assert "--prune has no effect" in lifegif("a.json", "--prune").error


def frames(count):
    return "pulsar", "--generations", count, "-o", "out/%02d.png"


def test_fewer_numbered_frames_over_more_are_refused(lifegif):
    lifegif(*frames(10))
    before = files_in(lifegif.folder)
    assert "out/02.png is there already" in lifegif(*frames(2), status=2).error
    assert "out/02.png" in lifegif(*frames(2), "--check", status=3).error
    assert "out/02.png is there already" in lifegif(*frames(2), *MANIFEST, status=2).error
    assert before.items() <= files_in(lifegif.folder).items()


def test_a_manifest_removes_its_own_frames_past_the_last(lifegif):
    lifegif(*frames(10), *MANIFEST)
    lifegif(*frames(2), *MANIFEST, "--check", status=3)
    lifegif(*frames(2), "tood", "-o", "out/%02d.png", *MANIFEST, status=None)
    assert len(pictures(lifegif)) == 10
    lifegif(*frames(2), *MANIFEST)
    assert pictures(lifegif) == ["00.png", "01.png"]


def test_frames_past_the_last_outlive_a_run_with_a_failure(lifegif):
    def run(count, other, status):
        renders = [{"pattern": "pulsar", "generations": count, "output": "out/%d.png"}, {"pattern": other}]
        lifegif(lifegif.write("a.json", {"renders": renders}).name, *MANIFEST, status=status)
        return len(pictures(lifegif))

    assert [run(5, "toad", 0), run(2, "tood", 1), run(2, "toad", 0)] == [5, 5, 2]


def test_a_frame_that_someone_has_changed_is_not_removed(lifegif):
    lifegif(*frames(10), *MANIFEST)
    lifegif.write("out/07.png", "retouched")
    assert "out/07.png is there already" in lifegif(*frames(2), *MANIFEST, status=2).error
    assert len(pictures(lifegif)) == 10


def can_unshare():
    command = ["unshare", "-pf", "--mount-proc", "true"]
    return shutil.which("unshare") and subprocess.run(command, capture_output=True).returncode == 0


@needs("ffmpeg")
@pytest.mark.bulk
@pytest.mark.parametrize("output", ["a.mp4", "tmp/%d.png"])
def test_a_run_in_another_container_leaves_a_temporary_file_alone(lifegif, output):
    if not can_unshare():
        pytest.skip("this user cannot make a namespace of processes")
    folder = lifegif.folder / "tmp"
    folder.mkdir()
    env = {"TMPDIR": str(folder)}
    with lifegif.start("random", "--generations", 900000, "-o", output, env=os.environ | env) as slow:
        try:
            while len(os.listdir(folder)) < (1 if output == "a.mp4" else 5):
                assert slow.poll() is None
                time.sleep(0.01)
            before = set(os.listdir(folder))
            lifegif("blinker", "-o", output.replace("a.", "b."), env=env, before=["unshare", "-pf", "--mount-proc"])
            assert before <= set(os.listdir(folder))
        finally:
            slow.terminate()


def test_a_manifest_of_release_3_is_brought_up_to_date_with_nothing_lost(lifegif):
    stored = ROOT / "tests/stored/batch-3"
    shutil.copytree(stored, lifegif.folder, dirs_exist_ok=True)
    lifegif("site.json", "--manifest", "site.manifest")
    assert files_in(lifegif.folder).keys() == files_in(stored).keys()
    lifegif("site.json", "--manifest", "site.manifest", "--check")
    lifegif("site.json", "--manifest", "site.manifest", "--prune")
    assert files_in(stored).keys() - files_in(lifegif.folder).keys() == {"out/block.gif"}


class History:
    """A project of three configs, and what a manifest may do to it."""
    PATTERNS = ["toad", "beacon", "block", "glider"]

    def __init__(self, lifegif, seed):
        self.lifegif, self.chance = lifegif, random.Random(seed)
        self.project = lifegif.folder / "project"
        self.configs = {}
        self.moves = 0
        for name in "abc":
            self.edit(name)

    def edit(self, name=None):
        name = name or self.chance.choice("abc")
        self.configs[name] = self.chance.sample(self.PATTERNS, self.chance.randint(1, 3))
        renders = [{"pattern": pattern, "output": f"out/{name}-{pattern}.gif"} for pattern in self.configs[name]]
        config = {"cell_size": self.chance.choice([2, 3]), "renders": renders}
        self.lifegif.write(self.project / f"{name}.json", config)

    def delete_input(self):
        if len(self.configs) > 1:
            name = self.chance.choice(sorted(self.configs))
            del self.configs[name]
            (self.project / f"{name}.json").unlink()

    def move_project(self):
        self.moves += 1
        self.project = self.project.rename(self.lifegif.folder / f"project{self.moves}")

    def move_and_link_outputs(self):
        self.moves += 1
        if (self.project / "out").exists():
            (self.project / "out").rename(self.project / f"moved{self.moves}")
            (self.project / "out").symlink_to(f"moved{self.moves}")

    def pictures(self):
        found = (os.path.join(folder, name) for folder, _, names in os.walk(self.project) for name in names)
        return {path: open(path, "rb").read() for path in found if path.endswith(".gif")}

    def is_wanted(self, path):
        name, pattern = os.path.basename(path)[:-len(".gif")].split("-")
        return pattern in self.configs.get(name, [])

    def words(self):
        names = self.chance.sample(sorted(self.configs), self.chance.randint(1, len(self.configs)))
        return [f"{name}.json" for name in names]

    def call(self, *words):
        return self.lifegif(*words, *MANIFEST, cwd=self.project, status=None).returncode

    def run(self):
        words, before = self.words(), self.pictures()
        verdict = self.call(*words, "--check")
        assert self.pictures() == before and self.call(*words) == 0
        after = self.pictures()
        assert verdict == (0 if after == before else 3)
        assert not any(map(self.is_wanted, before.keys() - after.keys()))
        assert self.call(*words, "--check") == 0
        fresh = self.lifegif.folder / "fresh"
        shutil.rmtree(fresh, ignore_errors=True)
        shutil.copytree(self.project, fresh, ignore=lambda _, names: [name for name in names if ".json" not in name])
        self.lifegif(*words, cwd=fresh)
        assert files_in(fresh / "out").items() <= files_in((self.project / "out").resolve()).items()

    def run_with_typo(self):
        before = self.pictures()
        assert self.call(*self.words(), "d.json", *self.chance.choice([[], ["--prune"]])) == 1
        assert before.keys() <= self.pictures().keys()

    def run_elsewhere(self):
        before = self.pictures()
        assert self.call(*self.words(), "-o", "/dev/null") == 0
        gone = before.keys() - self.pictures().keys()
        assert not any(os.path.basename(path)[0] in self.configs for path in gone)

    def kill(self):
        before = self.pictures()
        command = [self.lifegif.binary, *self.words(), *MANIFEST, "-q"]
        with subprocess.Popen(command, cwd=self.project) as process:
            time.sleep(self.chance.uniform(0, 0.012))
            process.kill()
        assert not any(map(self.is_wanted, before.keys() - self.pictures().keys()))

    def step(self):
        steps = {self.run: 5, self.edit: 3, self.delete_input: 1, self.run_with_typo: 1, self.run_elsewhere: 1,
                 self.move_project: 1, self.move_and_link_outputs: 1, self.kill: 2}
        self.chance.choices(list(steps), steps.values())[0]()


@pytest.mark.parametrize("seed", range(12))
def test_no_history_loses_a_picture_that_is_wanted(lifegif, seed):
    history = History(lifegif, seed)
    for _ in range(25):
        history.step()
    assert history.call(*(f"{name}.json" for name in history.configs), "--prune") == 0
    ids = [item["id"] for item in json.loads((history.project / "m").read_text())["items"]]
    assert len(ids) == sum(map(len, history.configs.values()))
