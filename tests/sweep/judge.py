"""Runs one generated job, and raises a Finding where it breaks a promise that holds for every job."""
import json
import math
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

import decode
import oracle

INPUTS = Path(__file__).resolve().parents[1] / "inputs"
# No job needs more than a few seconds, even under a sanitizer on a busy machine.
TIMEOUT = 120
DECORATIONS = ("label", "gridlines", "layout", "style", "title", "padding", "panels", "strip", "notes", "plot",
               "rulers", "ids", "legend", "summary", "print_width", "shots")
# Whoever gives one of these may ask for more than fits.
LAYOUT_KEYS = ("size", "cell_size", "font_size", "padding", "gap", "columns", "print_width")


DEFAULTS = {"script": False, "topology": "torus", "seed": 0, "density": 0.5, "start": 0, "margin": 2, "layout": "tight",
            "theme": "gray", "colors": {}, "envelope": False, "neighbors": False, "cell_shape": "polygon",
            "trail": 0, "panels": False, "strip": False, "notes": [], "rulers": False,
            "names": False, "plot": False, "font": "sans", "plays": 0, "duration": 0, "effort": "normal",
            "ids": False, "legend": False, "summary": False, "each_object": False, "hairlines": False, "dpi": 300,
            "transition": "cut", "direction": "forward"}


class Finding(Exception):
    pass


def require(holds, promise):
    if not holds:
        raise Finding(promise)


def without(config, *keys):
    return {key: value for key, value in config.items() if key not in keys}


def frames_of(path):
    if path.suffix == ".y4m":
        return decode.y4m_frames(path)
    return np.array([pixels for pixels, _ in decode.play(path)])


def is_plain(frames):
    return (frames == frames[0, 0, 0]).all()


def without_anywhere(value, key):
    """A copy in which no object has that key, however deep it lies."""
    return json.loads(json.dumps(value), object_hook=lambda each: without(each, key))


class Judge:
    """Works in a folder of its own, which it fills with the inputs that jobs name."""

    def __init__(self, binary, folder, styles):
        self.styles = styles
        self.binary = binary
        self.folder = Path(folder)
        self.flags = []
        shutil.copytree(INPUTS, folder, dirs_exist_ok=True)

    def run(self, config, *words):
        (self.folder / "job.json").write_text(json.dumps(config))
        command = [self.binary, *words, "job.json", "--json", *map(str, self.flags)]
        try:
            result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=TIMEOUT)
        except subprocess.TimeoutExpired:
            raise Finding("it ends within the timeout") from None
        silent = "Sanitizer" not in result.stderr and "runtime error" not in result.stderr
        require(silent, f"the sanitizers are silent:\n{result.stderr}")
        statuses = (0, 1, 2, 3) if "--check" in words else (0, 1, 2)
        require(result.returncode in statuses, f"the status is one of {statuses}:\n{result.stderr}")
        require(result.returncode == 0 or "error: " in result.stderr, "a failure is explained")
        require("internal error" not in result.stderr, result.stderr)
        result.lines = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    def render(self, config, *words):
        """The result, with the bytes of all that was written as `files`."""
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        result = self.run(config, *words)
        result.files = self.files_written()
        return result

    def files_written(self):
        return {path: path.read_bytes() for path in sorted((self.folder / "out").rglob("*")) if path.is_file()}

    def frames(self, config, name):
        """The frames of the config in the format of that name, or None if it is refused."""
        result = self.run(without(config, "format", "max_bytes", "max_memory") | {"output": name})
        return None if result.returncode else frames_of(self.folder / name)

    def try_job(self, job):
        """Returns the job's exit status."""
        self.flags = job.flags
        if job.subcommand == "info":
            self.threads_change_nothing(job.config, ["info"], self.render(job.config, "info"))
            return self.run(job.config, "info").returncode
        words = ["gallery", "-o", "out"] if job.subcommand == "gallery" else []
        result = self.render(job.config, *words)
        self.threads_change_nothing(job.config, words, result)
        self.automatic_layout_fits(job.config, result)
        if result.returncode:
            return result.returncode
        self.decodes(result)
        self.passes_check(job.config, words)
        if job.subcommand == "render" and len(result.lines) == 1:
            self.idle_keys_change_nothing(job.config, result)
            self.defaults_change_nothing(job.config, result)
            self.formats_agree(without(job.config, "renders", "each"))
        if job.subcommand == "gallery":
            self.gallery_stays_current(job.config | job.edit)
        return 0

    def threads_change_nothing(self, config, words, result):
        """Leaves the files of one of the two runs."""
        if "max_memory" not in config:
            return
        own_flags = self.flags
        threads = own_flags[own_flags.index("-j") + 1]
        self.flags = [*own_flags, "-j", 2 if threads == 1 else 1]
        other = self.render(config, *words)
        self.flags = own_flags
        require((other.returncode, other.files) == (result.returncode, result.files),
                "-j 1 gives the bytes of -j 2 under any max_memory")
        require(other.returncode or other.lines == result.lines, "-j 1 reports what -j 2 does")

    def automatic_layout_fits(self, config, result):
        is_automatic = not any(f'"{key}":' in json.dumps(config) for key in LAYOUT_KEYS)
        misfit = re.search(r".*(size leaves|no room|does not fit on a canvas).*", result.stderr)
        require(not (is_automatic and misfit), f"an automatic layout fits: {misfit and misfit[0]}")

    def gallery_stays_current(self, edited):
        """The gallery in out/ is brought up to date, and compared with one made from nothing."""
        if self.run(edited, "gallery", "-o", "out").returncode:
            return
        updated = self.files_written()
        fresh = self.render(edited, "gallery", "-o", "out")
        stale = [path.name for path, content in fresh.files.items() if updated.get(path) != content]
        require(fresh.returncode or not stale,
                f"a gallery item is redrawn whenever a fresh render would differ: {stale}")

    def decodes(self, result):
        require(result.files, "something is written")
        for path, content in result.files.items():
            if content.startswith((b"GIF", b"\x89PNG", b"RIFF")):
                require(list(decode.play(path)), f"{path.name} has a frame")
            elif content[4:8] == b"ftyp" or content.startswith(b"\x1aE\xdf\xa3"):
                require(subprocess.run(["ffprobe", path], capture_output=True).returncode == 0, "ffprobe accepts it")
            elif content.startswith(b"YUV4MPEG2"):
                require(len(decode.y4m_frames(path)), f"{path.name} has a frame")
            elif content.startswith(b"<svg"):
                require(len(ElementTree.fromstring(content)), f"{path.name} is XML with something in it")
            elif content.startswith(b"%PDF"):
                require(subprocess.run(["qpdf", "--check", path], capture_output=True).returncode == 0,
                        "qpdf accepts it")
            elif content.startswith(b"generation,"):
                require(re.fullmatch(rb"[a-z,]+\n(\d+,-?[\d.]+(e[-+]\d+)?,(-?\d+,){3}\d+\n)+", content),
                        f"{path.name} is a table")
            elif path.parent.name == "out" and path.stem not in ("index", "manifest"):
                require(re.search(rb"^x = \d+, y = \d+(, rule = |\n).*!\n", content, re.M | re.S),
                        f"{path.name} is RLE")

    def passes_check(self, config, words):
        result = self.run(config, *words, "--check")
        short_of_memory = result.returncode == 1 and "max_memory" in config and "memory" in result.stderr
        of_video = re.search("--check cannot compare (mp4|webm)", result.stderr)
        require(result.returncode == 0 or short_of_memory or of_video,
                f"--check accepts a fresh render:\n{result.stderr}")

    def idle_keys_change_nothing(self, config, result):
        idle = re.findall(r"warning: ([a-z_.]+) has no effect", result.stderr)
        if not idle:
            return
        plain = without(config, *idle)
        if "colors" in plain:
            plain["colors"] = without(plain["colors"], *(name.removeprefix("colors.") for name in idle))
        require(self.render(plain).files == result.files, f"the idle keys {idle} change nothing")

    def keys_of_style(self, name):
        own = self.styles[name]
        return (self.keys_of_style(own["style"]) if "style" in own else {}) | own

    def defaults_of(self, config):
        """Each key that the config leaves out, with the default that the docs give it there."""
        text = json.dumps(config)
        defaults = dict(DEFAULTS)
        if '"panels":' not in text:
            defaults |= {} if '"strip":' in text else {"label": False}
            defaults |= {} if '"color":' in text else {"color_by": "state"}
        if isinstance(config.get("generations"), int) and text.count('"generations":') == 1:
            defaults["hold"] = 0  # Only a reaction's length has another.
        if isinstance(config.get("view"), dict) and not re.search('"(of|keyframes|panels)":', text):
            defaults["gridlines"] = False  # Only a camera that moves has dots.
        if not re.search(r'"(grid|rule|pattern|recording|generations|duration)":', text):
            defaults |= {"generations": 50, "step": 1}
        elif not re.search(r'"(grid|rule|file|recording)":|random|\.|rule =', text) and "pattern" in config:
            defaults |= {"generations": "auto", "view": "auto"} | ({} if '"step":' in text else {"max_frames": 1200})
        if re.search(r'"(rule|file|recording)":|\.|rule =', text):
            del defaults["topology"]  # A rule's suffix may give another.
        if "style" in config:
            of_style = self.keys_of_style(config["style"])
            # These give way where they do not suit the picture, which a user's own values do not.
            yielding = of_style.keys() & {"hold", "color_by", "envelope", "font_size", "padding", "colors",
                                          "description", "style"}
            defaults = without(defaults | of_style, *yielding)
        if '"summary": true' in text:
            defaults = without(defaults, "envelope", "color_by")  # A summary has other defaults for these.
        if '"highlight":' in text:
            defaults = without(defaults, "envelope")  # A style's gives way to a highlight.
        if '"print_width":' in text:
            defaults = without(defaults, "size")  # So does its size to the paper's.
        if '"each_object": true' in text:
            defaults = without(defaults, "label")
        if '"state_names":' in text:
            defaults = without(defaults, "legend")  # Names bring one.
        if '"recording":' in text and "style" in config:
            defaults = without(defaults, "gridlines", "hairlines", "cell_shape")  # A style's give way to shades.
        return {key: value for key, value in defaults.items() if f'"{key}":' not in text}

    def defaults_change_nothing(self, config, result):
        if "max_memory" in config:
            return
        text = json.dumps(config)
        # A script supplies defaults of its own, and so does a style that only a panel or an entry names.
        has_other_defaults = '"script": true' in text or "wiki" in text or text.count('"style":') > ("style" in config)
        if not has_other_defaults and config.get("style", "book") in self.styles:
            defaults = self.defaults_of(config)
            require(self.render(config | defaults).files == result.files, f"the defaults {defaults} change nothing")
        if "style" not in config:
            (self.folder / "empty.json").write_text("{}")
            styled = self.render(config | {"style": "empty.json"})
            require(styled.files == result.files, "an empty style changes nothing")

    def formats_agree(self, config):
        config = without_anywhere(config, "print_width")  # PNG only.
        frames = self.frames(config, "twin.gif")
        if frames is None:
            return
        # Past a GIF's 50 frames a second, a picture of a given time has fewer frames in it.
        slowed = json.loads(json.dumps(config).replace('"fps": 100', '"fps": 50'))
        twin = frames if slowed == config else self.frames(slowed, "twin.gif")
        require(np.array_equal(twin, self.frames(slowed, "twin.png")), "GIF and APNG show the same pixels")
        self.given_colors_are_exact(config)
        decorations = sum(key in config for key in DECORATIONS)
        if self.has_few_colors(frames, 1 + decorations) and "recording" not in config:
            self.is_rightly_blank(without(config, *DECORATIONS))

    def given_colors_are_exact(self, config):
        """Beside colour maps and a trail that want more than a palette, a panel has its colours where it has them
        beside plain panels."""
        if "panels" in config or "shots" in config:
            return
        own = {"colors": {"alive": "#fa0307", "dead": "#03fa07", "text": "#0307fa"}}
        plain = [{"recording": "shades.npy", "label": False, "keyframes": None, "start": None, "generations": 1}] * 3
        crowded = [panel | {"colormap": colors} for panel, colors in zip(plain, ("viridis", "magma", ["red", "blue"]))]
        figure = without(config, "colors", "colormap", "size", "duration", "hold", "legend")
        if "pattern" in figure:  # A part's own colour would take the place of "alive".
            figure["pattern"] = without_anywhere(figure["pattern"], "color")
        few, many = (self.frames(figure | {"panels": [*panels, own]}, "colors.gif") for panels in (plain, crowded))
        if few is None or many is None:
            return
        few, many = few.view(np.uint32), many.view(np.uint32)
        for color in (250, 3, 7, 255), (3, 250, 7, 255), (3, 7, 250, 255):
            packed = np.array(color, np.uint8).view(np.uint32)
            shown = many[few == packed]
            # The soft edge of a mark or a letter may fall to either side.
            most_edges = math.ceil(len(shown) / 4)
            require(np.count_nonzero(shown != packed) <= most_edges, f"the given colour {color} is exact")

    @staticmethod
    def has_few_colors(frames, most):
        rest = frames.view(np.uint32).ravel()
        for _ in range(most):
            rest = rest[rest != rest[0]] if len(rest) else rest
        return not len(rest)

    def is_rightly_blank(self, config):
        """A picture of one colour must be all cells, or have none in view, or come with a warning."""
        frames = self.frames(config, "bare.png")
        if frames is None or not is_plain(frames) or not self.has_cells_in_view(config):
            return
        loud = without(config, "theme") | {"colors": {"dead": "#010203", "states": ["#fff"] * 255}}
        loud_frames = self.frames(loud, "loud.png")
        require(not (loud_frames == (1, 2, 3, 255)).all(), "it is not blank where cells are in view")
        if not is_plain(loud_frames):
            warnings = self.run(without(config, "format") | {"output": "bare.png"}).stderr
            require("cannot be seen" in warnings, "it is not blank where cells are in view, unless a warning says so")

    def has_cells_in_view(self, config):
        """Whether the first frame is known to have any."""
        first = config["keyframes"][0] if "keyframes" in config else config
        loops = "keyframes" not in config and config.get("generations") in (None, "auto", "loop")
        world = {key: config[key] for key in ("pattern", "rule", "grid", "topology", "seed", "density")
                 if key in config}
        start = first.get("generation", first.get("start", 0))
        self.run(world | {"start": start, "generations": 1, "output": "first.rle"})
        text = (self.folder / "first.rle").read_text()
        cells = oracle.cells_of(text)
        view = first.get("view")
        if isinstance(view, dict) and "of" in view:
            return False  # The selection may be one that appears later.
        if not isinstance(view, dict):
            # A loop may begin later, when all has died or flown off.
            return bool(cells) and not (loops and self.run(config, "info").lines[0]["kind"] in ("dies", "settles"))
        # RLE counts from the middle of a bounded side, and a view from its edge.
        grid = re.search(r"rule = .*:[A-Z](\d+)[^,\n]*,?(\d*)", text)
        width, height = (int(grid[1]), int(grid[2] or grid[1])) if grid else (0, 0)
        return not loops and any(0 <= x + width // 2 - view["x"] < view["width"]
                                 and 0 <= y + height // 2 - view["y"] < view["height"] for x, y in cells)
