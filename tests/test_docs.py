"""Every command and config that the docs show. A block marked `sh` or `python` is run; one marked `console` is not,
because it builds or installs, which test_install.py covers."""
import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import oracle
from conftest import BINARY, ROOT, frames_of, lay_out_package, needs

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RUNNERS = {"sh": ["bash", "-euo", "pipefail", "-c"], "python": [sys.executable, "-c"]}


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@needs("ffmpeg", "parallel", "git")
@pytest.mark.bulk
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_what_a_page_shows_works(lifegif, page):
    text = page.read_text()
    if str(oracle.GOLLY) in text and not oracle.GOLLY.is_dir():
        pytest.skip("Golly's patterns are not installed")
    prose = re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", prose):
        linked = page.parent / target if target else page
        assert linked.exists() and (not anchor or anchor in anchors_of(linked)), (target, anchor)
    for folder in "configs", "docs":
        shutil.copytree(ROOT / folder, lifegif.folder / folder)
    for name in "glider", "toad", "pulsar":
        lifegif(name, "--generations", 1, "-o", f"patterns/{name}.rle")
    packages = lay_out_package(lifegif.folder / "packages")
    validate = pytest.importorskip("jsonschema").validate
    schema = json.loads(lifegif("schema").stdout)
    for language, name, block in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", text, re.M | re.S):
        if name or language == "json":
            lifegif.write(name or "shown.json", block)
        if language == "json":
            validate(json.loads(block), schema)
            lifegif(name or "shown.json")
        if language == "python":
            pytest.importorskip("IPython")
        if language in RUNNERS:
            environment = {"PATH": f"{BINARY.parent}:{os.environ['PATH']}", "HOME": str(lifegif.folder),
                           "PYTHONPATH": str(packages)}
            result = subprocess.run([*RUNNERS[language], block], cwd=lifegif.folder, env=environment,
                                    stdin=subprocess.DEVNULL, capture_output=True, text=True)
            assert result.returncode == 0 and "arning: " not in result.stderr.replace("warning: to fit", ""), \
                block + result.stderr


def test_the_reference_lists_every_key_and_theme(lifegif):
    keys = set(json.loads(lifegif("schema").stdout)["properties"]) - {"$schema", "description"}
    assert [key for key in keys if f"| `{key}` |" not in (ROOT / "docs/config.md").read_text()] == []
    looks = (ROOT / "docs/looks.md").read_text()
    assert [theme for theme in lifegif.lines("list", "themes") if f"theme-{theme['name']}.gif" not in looks] == []


def test_the_explainer_shows_each_figures_whole_config():
    shown = dict(re.findall(r"^```json (\S+)\n(.*?)^```", (ROOT / "docs/figures.md").read_text(), re.M | re.S))
    assert shown == {path.name: path.read_text() for path in ROOT.glob("configs/figures/*.json")}


def block_of(page, heading):
    return re.search(rf"^## {heading}\n.*?^```\w+ ?\S*\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)[1]


def test_the_page_on_films_shows_the_shipped_film():
    assert block_of("films.md", "A whole film") == (ROOT / "configs/film.json").read_text()


def test_the_notebook_recipe_is_short_and_shows_a_gif_of_life(lifegif, monkeypatch):
    shell = pytest.importorskip("IPython.core.interactiveshell").InteractiveShell
    recipe = block_of("recordings.md", "Through a pipe")
    monkeypatch.chdir(lifegif.folder)
    monkeypatch.setenv("PATH", f"{BINARY.parent}:{os.environ['PATH']}")
    monkeypatch.setenv("IPYTHONDIR", str(lifegif.folder))
    shown = shell.instance().run_cell(recipe).result
    assert len(recipe.splitlines()) < 10 and shown.data == (lifegif.folder / "anim.gif").read_bytes()
    boards = frames_of(lifegif.folder / "anim.gif")[:, ::12, ::12, 0] // 255
    assert np.array_equal(boards, oracle.history(boards[0], 50)) and boards[0].any()


@pytest.fixture
def video(lifegif):
    """The recipe's command, on a picture of odd sides that is otherwise just the recipe's."""
    recipe = block_of("recipes.md", "An MP4").replace("lifegif pulsar", "lifegif pulsar --size 1279x719")
    subprocess.run(["bash", "-euo", "pipefail", "-c", recipe], cwd=lifegif.folder, check=True, stdin=subprocess.DEVNULL,
                   env={"PATH": f"{BINARY.parent}:{os.environ['PATH']}"})
    return lifegif.folder / "pulsar.mp4"


@needs("ffmpeg")
def test_the_mp4_recipe_states_its_colour_space(video):
    probe = ["ffprobe", "-v", "error", "-show_entries", "stream=color_space,color_transfer", "-of", "csv=p=0", video]
    assert subprocess.run(probe, capture_output=True).stdout.strip() == b"smpte170m,iec61966-2-1"


@needs("ffmpeg")
def test_the_mp4_recipe_pads_with_the_background(video):
    first = ["ffmpeg", "-v", "error", "-i", video, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "gray", "-"]
    frame = np.frombuffer(subprocess.run(first, capture_output=True).stdout, np.uint8).reshape(720, 1280)
    assert frame[-1].min() > 250 and frame[:, -1].min() > 250


def test_the_actions_recipe_publishes_what_it_uploads():
    workflow = block_of("recipes.md", "A gallery in CI")
    assert workflow.index("actions/upload-pages-artifact@") < workflow.index("actions/deploy-pages@")
    assert "pages: write" in workflow and "id-token: write" in workflow


def test_the_page_on_films_shows_the_shipped_clips():
    shown = dict(re.findall(r"^```json (\S+)\n(.*?)^```", (ROOT / "docs/films.md").read_text(), re.M | re.S))
    for name in "r-pentomino.json", "life-in-life.json":
        assert shown[name] == (ROOT / "docs/examples" / name).read_text() and len(shown[name].splitlines()) < 25


def test_the_architecture_names_only_files_that_exist():
    named = re.findall(r"`([\w/]+\.(?:c|h|py|sh))`", (ROOT / "docs/architecture.md").read_text())
    files = [path.as_posix() for folder in ("src", "tests", "scripts") for path in (ROOT / folder).rglob("*.[chps]*")]
    assert len(named) > 50 and [name for name in named if not any(path.endswith("/" + name) for path in files)] == []


@needs("pdfinfo")
def test_the_worksheet_fits_a4_and_hides_the_answers(lifegif):
    lifegif.write("sheet.json", block_of("recipes.md", "A worksheet on A4"))
    lifegif("sheet.json", "-o", "sheet.pdf")
    facts = subprocess.run(["pdfinfo", lifegif.folder / "sheet.pdf"], capture_output=True, text=True).stdout
    width, height = map(float, re.search(r"([\d.]+) x ([\d.]+) pts", facts).groups())
    assert width < 595 and height < 842
    thirds = [np.array_split(lifegif.frames("sheet.json", *words, name="sheet.png")[0].max(axis=-1) < 60, 3, axis=1)
              for words in ([], ["--notes", "[]"])]
    assert thirds[0][0].sum() == thirds[1][0].sum() and thirds[0][2].sum() < thirds[1][2].sum() / 5
