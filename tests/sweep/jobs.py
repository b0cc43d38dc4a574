"""A seeded generator of whole jobs.

The keys come from `lifegif schema`, which is made from the option table. A key whose schema is a choice, a switch or a
range joins by itself. Any other needs a maker here, and the generator refuses to run until it has one. Jobs are kept
small, so that thousands of them fit in minutes.
"""
import random
from dataclasses import dataclass

NAMES = ["block", "blinker", "pulsar", "glider", "lwss", "loafer", "gosper-gun", "space-rake", "pufferfish", "backrake",
         "r-pentomino", "pi-heptomino", "diehard", "queen-bee-shuttle", "xq4_153", "xp2_7e", "2o$obo$o!", "o!"]
FILES = ["glider.rle", "ring.rle", "clock.rle", "toad.cells", "pentomino.lif", "pi.life", "brain.mcl", "crowd.mc",
         "board.csv", "post.rle"]
RULES = {
    "life-like": ["B3/S23", "B3/S23", "highlife", "B2/S", "B3678/S34678", "B3/S012345678"],
    "b0": ["B013568/S01", "B0123478/S01234678", "B017/S1"],
    "neighbourhoods": ["B2/S34H", "B24/S35H", "B13/S012V"],
    "isotropic": ["B2-a/S12", "tlife"],
    "map": ["MAPFgFoF2gXgH5oF4B+gH4A6A", "MAPaIjIgA"],
    "wolfram": ["W30", "W90", "W110", "W105"],
    "higher-range": ["R2,C0,S6-9,B7-8,NN", "R2,C3,S2-4,B3,NH", "R1,C0,S1,B0,2,N+", "R1,C3,S2,B2-3,NW1219091a1,012"],
    "triangular": ["B456/S34L", "R2,C0,S7-12,B8-11,NL"],
    "annotated": ["B36/S23History", "B2o/S2m34HSuper", "LifeInvestigator", "QuadLife"],
    "generations": ["/2/3", "345/2/4", "2/13/21", "34/2/5H", "2-i34q/3/256"],
    "larger": ["R2,C0,M1,S5..9,B6..8,NM", "R3,C4,M0,S4..9,B5..7,NN", "Bosco", "R2,C0,M1,S4..8,B5..6,NC"],
    "built in": ["WireWorld", "LifeHistory", "JvN29"],
    "file": ["Spread", "Spread.rule", "Parity"],
}
GRID_SUFFIXES = [":T44,30", ":P44,30", ":T44+5,30", ":K44*,30", ":K44,30*+1", ":C44,30", ":S41",
                 ":T0,40", ":T48,0", ":P0,30", ":P44,0"]
COLORS = ["black", "white", "#f00", "#204", "gold", "#0d1117"]
SUBCOMMANDS = {"render": 8, "info": 1, "gallery": 1}

# How often a key is set, where that is not USUAL_CHANCE.
USUAL_CHANCE = 0.18
CHANCES = {"pattern": 0.9, "rule": 0.45, "generations": 0.6, "max_frames": 0.8, "cell_size": 0.6, "format": 0.6,
           "keyframes": 0.08, "layout": 0.1, "max_bytes": 0.06, "max_memory": 0.12, "renders": 0.04, "each": 0.04,
           "topology": 0.12, "output": 1, "panels": 0.08, "strip": 0.08, "columns": 0.06, "gap": 0.06, "padding": 0.06,
           "arrow": 0.04, "title": 0.08, "font": 0.06, "font_size": 0.06, "style": 0.12, "notes": 0.2,
           "neighbors": 0.06, "plot": 0.08, "rulers": 0.08, "period": 0.03, "patterns_dir": 0.04,
           "names": 0.08, "live_chars": 0.04, "ids": 0.06, "legend": 0.1, "summary": 0.05, "print_width": 0.06,
           "dpi": 0.05, "each_object": 0.03, "hairlines": 0.08, "recording": 0, "colormap": 0.03, "range": 0.03,
           "shots": 0.08, "transition": 0.08, "direction": 0.12}
# How often a job has a recording in place of its pattern. Most of those lose the keys that need a rule.
RECORDING_CHANCE = 0.1
RULE_KEYS = ["rule", "grid", "topology", "period", "names", "ids", "summary", "neighbors", "each_object", "start",
             "generations", "keyframes"]
# Ranges are cut off here, since they reach up to 2^62.
LARGEST_NUMBER = 12


@dataclass
class Job:
    subcommand: str
    config: dict
    flags: list
    edit: dict  # what a user might change in the config before the next run


class Generator:
    def __init__(self, schema, styles, seed):
        self.styles = styles
        self.properties = {key: value for key, value in schema["properties"].items() if "description" in value}
        self.chance = random.Random(seed)

    def job(self):
        subcommand = self.chance.choices(list(SUBCOMMANDS), SUBCOMMANDS.values())[0]
        config = {key: self.value(key) for key in self.properties
                  if self.chance.random() < CHANCES.get(key, USUAL_CHANCE)}
        if self.chance.random() < RECORDING_CHANCE:
            lost = ["pattern"] + (RULE_KEYS if self.chance.random() < 0.8 else [])
            config = {key: value for key, value in config.items() if key not in lost}
            config["recording"] = self.make_recording()
        elif "max_frames" not in config and "generations" not in config:
            config["generations"] = self.number(1, 20)
        if "size" in config and self.chance.random() < 0.6:  # Together, the two seldom fit.
            config.pop("cell_size", None)
        flags = ["--search", self.pick(0, 40, 150, 150, 400), "-j", self.number(1, 3)]
        return Job(subcommand, config, flags, self.edit(config))

    def edit(self, config):
        """Often one that says what the style says already, which means more when a user says it."""
        of_style = self.styles.get(config.get("style"), {})
        keys = [key for key in of_style if key not in ("description", "style")]
        if keys and self.chance.random() < 0.5:
            key = self.pick(*keys)
            return {key: of_style[key]}
        key = self.sweepable()
        return {key: self.value(key)}

    def value(self, key):
        maker = getattr(self, f"make_{key}", None)
        return maker() if maker else self.from_schema(key, self.properties[key])

    def from_schema(self, key, schema):
        if "enum" in schema:
            return self.pick(*schema["enum"])
        if "anyOf" in schema:
            return self.from_schema(key, schema["anyOf"][0])
        if schema.get("type") == "boolean":
            return self.pick(True, True, False)
        if schema.get("type") == "integer":
            return self.number(int(schema["minimum"]), min(schema["maximum"], LARGEST_NUMBER))
        if schema.get("type") == "number":
            return round(self.chance.uniform(schema["minimum"], min(schema["maximum"], LARGEST_NUMBER)), 2)
        raise NotImplementedError(f'the sweep has no values for the key "{key}"; add make_{key} to {__file__}')

    def pick(self, *choices):
        return self.chance.choice(choices)

    def number(self, least, most):
        return self.chance.randint(least, most)

    def sometimes(self, **members):
        return {name: value for name, value in members.items() if self.chance.random() < 0.3}

    def point(self):
        return [self.number(-4, 24), self.number(-4, 18)]

    def part(self):
        source = self.pick({"name": self.pick(*NAMES[:-2])}, {"file": self.pick(*FILES)}, {"rle": "3o$o$bo!"},
                           {"rows": [".OO", "OO.", ".O."]}, {"cells": [self.point() for _ in range(6)]},
                           {"random": self.number(1, 12)}, {"text": "Hi"}, {"image": "dots.png"})
        return source | self.sometimes(at=self.point(), rotate=self.pick(90, 180, 270), flip=self.pick("x", "y", "xy"),
                                       advance=self.number(-3, 9), color=self.pick(*COLORS),
                                       mode=self.pick("or", "xor"))

    def special_part(self):
        return self.pick({"text": "Hi", "scale": self.number(1, 3)}, {"name": "lwss", "label": "a ship"},
                         {"text": "Hé", "height": self.number(3, 20)} | self.sometimes(font=self.make_font()),
                         {"image": "dots.png", "width": self.number(1, 20)} | self.sometimes(threshold=0.8,
                                                                                             invert=True),
                         {"name": self.pick("glider", "gosper-gun"), "heading": self.pick("north-west", "south-west")})

    def meeting(self):
        part = {"name": self.pick("eater", "snark", "glider", "gosper-gun", "buckaroo", "blinker"), "meets": 0}
        members = self.sometimes(distance=self.number(1, 30), leaves=self.pick("block", "glider", "pulsar"),
                                 heading=self.pick("north-east", "south-west"), label="a part")
        return [self.pick("glider", "glider", "lwss", "gosper-gun", "snark", self.part()), part | members]

    def selection(self):
        x, y = self.point()
        rect = {"x": x - 6, "y": y - 6, "width": self.number(1, 40), "height": self.number(1, 30)}
        simple = [1, 1, {"at": self.point()}, {"at": self.point()}, rect, self.number(2, 4),
                  {"polygon": [[-5, -5], [40, self.number(-9, 9)], self.point(), [self.number(-9, 9), 30]]},
                  self.pick("glider", "block", "glider.rle", "xp2_7", "snark", "input", "output", "catalyst")]
        return self.pick(*simple, {"lane": self.pick(*simple)}, [self.pick(*simple), {"at": self.point()}])

    def make_pattern(self):
        scene = [self.part() for _ in range(self.number(2, 3))]
        return self.pick("random", self.pick(*NAMES), self.pick(*NAMES), self.pick(*FILES), self.part(), scene,
                         [self.part(), self.special_part()], self.pick(self.meeting(), "snark", "r64"))

    def make_recording(self):
        frames = [[[self.pick(0, 0, 1, 1, 2) for _ in range(9)] for _ in range(5)] for _ in range(self.number(1, 12))]
        return self.pick("states.npy", "shades.npy", "grids.txt", ["states.npy", "states.npy"], frames,
                         "spins.npy", "colors.npy", "steps")

    def make_colormap(self):
        return self.pick("gray", "viridis", "magma", "inferno_r", "plasma", "cividis", "hot", "coolwarm", "gray_r",
                         self.chance.sample(COLORS, 3))

    def make_state_names(self):
        return self.chance.sample(["empty", "tree", "fire", "a <b> & c", "a rather long name"], self.number(1, 5))

    def make_range(self):
        return self.pick([0, 1], [-1, 4], [0.25, 0.5])

    def make_shots(self):
        keys = ["rule", "step", "theme", "strip", "title", "label", "keyframes", "duration", "direction", "transition",
                "fps", "hold", "panels", "style", "trail", "view"]
        sources = [{}, {"title": "A card"}, {"pattern": self.make_pattern()}, {"recording": self.make_recording()}]
        return [self.pick(*sources) | {key: self.value(key) for key in self.chance.sample(keys, 2)} | {"duration": 0.4}
                for _ in range(self.number(1, 3))]

    def make_rule(self):
        family = self.pick(*RULES.values())
        return self.pick(*family) + self.pick("", self.pick(*GRID_SUFFIXES))

    def make_rules_dir(self):
        return "."

    def make_live_chars(self):
        return self.pick("O", ".", "#*")

    def make_patterns_dir(self):
        return "."

    def make_grid(self):
        return self.pick("infinite", self.number(1, 70), 48, [self.number(30, 130), self.number(20, 50)])

    def make_start(self):
        return self.pick(1, self.number(0, 9), self.number(10, 120))

    def make_generations(self):
        return self.pick(1, self.number(2, 24), self.number(2, 24), "auto", "loop", "stable")

    def make_view(self):
        corner = self.point()
        rect = {"x": corner[0] - 8, "y": corner[1] - 8, "width": self.number(1, 60), "height": self.number(1, 40)}
        wide = {"x": -3000, "y": -40, "width": self.number(3001, 9000), "height": self.number(41, 200)}
        return self.pick("auto", "all", "follow", "tour", rect, rect, wide, {"of": self.selection()})

    def make_keyframes(self):
        frames = sorted(self.chance.sample(range(9), self.number(1, 3)))
        generations = sorted(self.number(0, 60) for _ in frames)
        return [{"frame": frame, "generation": generation} | self.pick({}, {"view": self.make_view()})
                for frame, generation in zip(frames, generations)]

    def make_margin(self):
        return self.pick(0, 1, self.number(2, 9), 40)

    def make_cell_size(self):
        return self.pick(1, 2, 3, self.number(1, 8))

    def make_size(self):
        return [self.number(16, 320), self.number(16, 200)]

    def make_colors(self):
        colors = {name: self.pick(*COLORS) for name in ("alive", "dead", "grid", "trail", "text", "envelope", "born",
                                                        "dying", "input", "output")}
        states = [self.pick(*COLORS) for _ in range(self.number(1, 4))]
        return self.sometimes(**colors, states=states) | self.sometimes(dead="transparent")

    def make_label(self):
        return self.pick(True, "{population} cells", "{name} in {rule}\nat {generation}", "Zoë <b>", "{kind} {speed}",
                         [{"text": "early\n{population}", "during": [0, 3]}, {"text": "late", "during": [5, 99]}])

    def make_style(self):
        return self.pick("book", "wiki", "readme-light", "readme-dark", "slides")

    def make_panels(self):
        keys = ["pattern", "rule", "step", "cell_size", "size", "theme", "strip", "arrow", "title", "label",
                "keyframes"]
        entries = [{key: self.value(key) for key in self.chance.sample(keys, 2)} for _ in range(self.number(1, 3))]
        return self.pick(True, entries, entries)

    def note(self):
        x, y = self.point()
        rect = {"x": x, "y": y, "width": self.number(1, 9), "height": self.number(1, 9)}
        mark = self.pick({"text": "a note", "at": self.point()} | self.sometimes(to=self.point()),
                         {self.pick("arrow", "line"): [self.point() for _ in range(self.number(2, 3))]},
                         {self.pick("box", "circle"): rect} | self.sometimes(fill=True), {"cells": [self.point()]})
        if self.chance.random() < 0.15:
            return {"text": "on the screen", "at": self.pick("top", "center", "bottom-right")} | self.sometimes(
                during=["0.1s", "1s"])
        if self.chance.random() < 0.5:
            return self.pointing_note() | self.sometimes(color=self.pick(*COLORS, "#ff000040"), label="a <label>")
        return mark | self.sometimes(color=self.pick(*COLORS), size=self.number(1, 20), during=[2, 9], moves=[1, -1, 4])

    def pointing_note(self):
        what = self.selection()
        return self.pick({"highlight": what}, {"highlight": what}, {"paint": what},
                         {"inset": what} | self.sometimes(dashed=True),
                         {"ghost": what, "generation": self.pick(0, self.number(1, 130))},
                         {self.pick("box", "circle"): what} | self.sometimes(fill=True, dashed=True),
                         {"text": "this", "to": what} | self.sometimes(at=self.point()),
                         {"badge": self.pick("A", 12), "at": self.pick(self.point(), what)})

    def make_print_width(self):
        return self.pick("4cm", "1.5in", "90pt")

    def make_dpi(self):
        return self.pick(72, 150)

    def make_notes(self):
        return [self.note() for _ in range(self.number(1, 3))]

    def make_plot(self):
        return self.pick(True, {"log": True}, {"height": 30})

    def make_strip(self):
        return self.pick(True, [0, 1], "2,5,9", [0, "end"])

    def make_arrow(self):
        return self.pick(True, "then")

    def make_title(self):
        return self.pick("Life", "A longer title, with Zoë\nand a second line")

    def make_font(self):
        return self.pick("sans", "mono", "pixel")

    def make_fps(self):
        return self.pick(0.5, 4, 12.5, "30000/1001", 100)

    def make_hold(self):
        return self.pick(0.5, [1, 0], [0.25, 0.5])

    def make_output(self):
        return self.pick("out/", "out/", "out/", "out/{index}.gif", "out/{index}.png", "out/{index}.rle",
                         "out/{index}.y4m", "out/{index}-%02d.png")

    def make_duration(self):
        return self.pick(0, 0.5, 3)

    def make_max_bytes(self):
        return self.pick(300, "2kB", "1MB")

    def make_max_memory(self):
        return self.pick("1MB", "2MB", "8MB", "100MB", "200MB", "1GiB")

    def make_timeout(self):
        return self.pick(0, 1000)

    def sweepable(self):
        return self.pick(*(key for key in self.properties if key not in ("renders", "each", "output")))

    def make_renders(self):
        return [{key: self.value(key)} for key in (self.sweepable(), self.sweepable())]

    def make_each(self):
        key = self.sweepable()
        return {key: [self.value(key), self.value(key)]}
