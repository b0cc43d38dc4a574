"""What `info` claims of guns and puffers is true for ever."""
import math
import re
import subprocess

import pytest

import oracle
from conftest import CORPUS, SHARED, needs

GOLLYS = oracle.GOLLY / "Patterns"
COLLECTIONS = {"lifewiki": CORPUS, "textbook": SHARED / "textbook" / "patterns", "golly": GOLLYS}
# All of them take ten minutes of a processor.
PARTS = 16
# Ships and debris have periods of their own, so the population may take one of these multiples of the claimed one.
ODD_MULTIPLES = 1, 3, 5, 7, 9, 15, 21, 23, 77, 105
# Files whose text gives only the periods of parts, or of other patterns.
OTHER_PERIODS = {"c2wickstretcher.rle": "the wick's", "p6diagonalwickstretcher1.rle": "the wick's",
                 "inline_inverter_p120.txt": "that of a few gliders, which the gun uses up"}
# Golly has these rules built in, and ships no file for them.
LACKING_RULES = "Nobili32|Hutton32"


def installed(path):
    return path if path.exists() else pytest.skip(f"{path} is absent")


@pytest.mark.bulk
@pytest.mark.parametrize("name", ["Life/Puffers/c4-diagonal-puffer.rle", "Life/Rakes/c4-sideways-rake.rle",
                                  "Non-Totalistic/JustFriends/p8256c4dirtyrake.rle"])
def test_a_front_that_feeds_parts_of_a_period_beyond_the_search_gets_no_claim(lifegif, name):
    info = lifegif.info(installed(GOLLYS / name))
    assert (info["kind"], info["period"]) == ("unknown", None)


def test_the_period_is_that_of_the_slowest_part_and_not_of_the_front(lifegif):
    """The ships in front repeat after 4 generations, and the rake behind them after 20."""
    rake = {"name": "space-rake", "heading": "east"}
    escort = {"name": "hwss", "heading": "east", "at": [200, 0]}
    assert lifegif.info("--pattern", [escort])["period"] == 4
    info = lifegif.info("--pattern", [rake, escort])
    assert (info["kind"], info["period"]) == ("puffer", 20)


@pytest.mark.bulk
def test_a_puffer_of_unproved_period_is_seen_to_move_and_grow(lifegif):
    path = installed(GOLLYS / "Life/Puffers/c4-diagonal-puffer.rle")
    assert lifegif.info(path)["kind"] == "unknown"
    frames = lifegif.frames(path, "--timeout", 120, mode="L")
    assert len(frames) >= 30 and all(frame.any() for frame in frames)
    assert len({frame.tobytes() for frame in frames}) > 0.9 * len(frames)


def test_a_gun_is_none_while_its_stream_can_still_hit_something(lifegif):
    scene = ["gosper-gun", {"name": "pond", "at": [3022, 3008]}]
    assert lifegif.info("--pattern", scene, "--search", 600)["kind"] == "unknown"


@pytest.mark.bulk
def test_a_gun_whose_ships_have_just_reached_their_eater_is_none(lifegif):
    info = lifegif.info(installed(GOLLYS / "Life/Guns/7-in-a-row-Cordership-V-gun.rle"))
    assert info["kind"] in ("settles", "unknown")


def test_a_gun_whose_stream_passes_something_by_is_one(lifegif):
    scene = ["gosper-gun", {"name": "pond", "at": [60, 0]}]
    assert lifegif.info("--pattern", scene)["kind"] == "gun"


def test_two_guns_whose_streams_will_cross_are_none(lifegif):
    scene = ["gosper-gun", {"name": "gosper-gun", "flip": "x", "at": [3001, 0]}]
    assert lifegif.info("--pattern", scene, "--search", 600)["kind"] == "unknown"


@needs("bgolly")
@pytest.mark.parametrize("grid, kind", [("T0,40", "gun"), ("T40,0", "gun"), ("P0,40", "settles"),
                                        ("P40,0", "settles")])
def test_a_gun_on_a_tube_is_classified_within_it(lifegif, grid, kind):
    words = "gosper-gun", "--rule", f"B3/S23:{grid}"
    info = lifegif.info(*words, "--search", 3000)
    assert info["kind"] == kind
    lifegif(*words, "--generations", 1, "-o", "clean.rle")
    if kind == "gun":
        assert grows_evenly(lifegif.folder / "clean.rle", info, 1)
    else:
        assert population_at(lifegif.folder / "clean.rle", info["settles_at"]) == info["final_population"]


def far_populations(path, stride, count):
    """By bgolly, at `count` multiples of the stride."""
    rule = oracle.rule_of(path)
    algorithm = oracle.algorithm_for(rule)
    algorithm = algorithm if "B0" in rule.upper() else algorithm.replace("Quick", "Hash")
    command = ["bgolly", "-a", algorithm, "-s", f"{oracle.GOLLY}/Rules/", "-i", stride, "-m", count * stride, path]
    output = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600).stdout
    lines = re.findall(r"^(\d+): (\d+)$", output.replace(",", ""), re.M)
    return [int(population) for generation, population in lines if int(generation) % stride == 0]


def grows_evenly(path, info, multiple):
    """Over three strides in a row, the first beginning at ten times the search or later; on a tube, past it."""
    # bgolly is quick for a stride with a small odd part. On a tube it takes single steps, and gets less far.
    on_tube = ":" in info["rule"]
    stride = info["period"] * multiple * (1 if on_tube else 32)
    while stride < (1 if on_tube else 10) * info["searched"]:
        stride *= 2
    populations = far_populations(path, stride, 4)[1:]
    growths = {after - before for before, after in zip(populations, populations[1:])}
    return len(populations) == 4 and len(growths) == 1 and min(growths) > 0


def stated_periods(path):
    remarks = [line for line in path.read_text("latin-1").splitlines() if line.startswith("#")]
    text = " ".join([path.name, *remarks])
    return {int(number) for number in re.findall(r"(?:period[ -]*(?:of )?|(?<![a-z0-9#])p)(\d+)", text, re.I)}


@needs("bgolly")
@pytest.mark.bulk
@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.parametrize("collection", COLLECTIONS)
def test_every_claim_of_growth_holds_far_beyond_the_search(lifegif, collection, part):
    paths = [path for path in sorted(installed(COLLECTIONS[collection]).rglob("*.*"))
             if path.suffix not in (".lua", ".py", ".zip")][part::PARTS]
    infos = lifegif.lines("info", *paths, "-j", 1, "--timeout", 300, "--rules-dir", oracle.GOLLY / "Rules",
                          status=None)
    failures = {path.name: info["error"] for path, info in zip(paths, infos, strict=True) if "error" in info}
    assert {name: error for name, error in failures.items() if not re.search(LACKING_RULES, error)} == {}
    claims = [(path, info) for path, info in zip(paths, infos, strict=True) if info.get("kind") in ("gun", "puffer")]
    assert claims or part > 0
    wrong = []
    for path, info in claims:
        lifegif(path, "--generations", 1, "--rules-dir", oracle.GOLLY / "Rules", "-o", "clean.rle")
        if not any(grows_evenly(lifegif.folder / "clean.rle", info, multiple) for multiple in ODD_MULTIPLES):
            wrong.append((path.name, info["period"], "uneven growth"))
        # With its trail, or between its barrels, a pattern may take a multiple of the period that it is known by.
        stated = stated_periods(path)
        if stated and not any(info["period"] % period == 0 for period in stated) and path.name not in OTHER_PERIODS:
            wrong.append((path.name, info["period"], stated))
    assert wrong == []


@pytest.mark.bulk
@pytest.mark.parametrize("name, kind, period", [
    ("flyingwing", "puffer", 8), ("slidegun", "puffer", 128), ("obliqueantstretcher", "puffer", 4),
    ("barbershop", "puffer", 248),
    ("p59glidergunoriginal", "gun", 59)])
def test_stretchers_and_giant_guns_are_proved(lifegif, name, kind, period):
    info = lifegif.info(installed(CORPUS / f"{name}.rle"))
    assert (info["kind"], info["period"]) == (kind, period)


def test_a_search_that_goes_back_to_the_start_does_not_spoil_the_next_proof(lifegif):
    info = lifegif.info(installed(GOLLYS / "Life" / "Rakes" / "2c5-spaceship-rake-p240.rle"))
    assert (info["kind"], info["period"]) == ("puffer", 240)


@pytest.mark.parametrize("name", ["flyingwing", "slidegun", "wickstretcher1"])
def test_a_puffer_whose_far_end_is_a_machine_is_framed_by_both_ends(lifegif, name):
    path = installed(CORPUS / f"{name}.rle")
    [panel] = lifegif.plan(path)["panels"]
    assert not panel["loops"]
    x, y, width, height = panel["views"][-1]
    cells = oracle.cells_of(lifegif.rle(path))
    assert all(x <= column < x + width and y <= row < y + height for column, row in cells)


def test_a_stretcher_loops_on_request(lifegif):
    assert lifegif.lines(installed(CORPUS / "flyingwing.rle"), "--generations", "loop")[0]["frames"] == 8


def population_at(path, generation):
    return far_populations(path, generation, 1)[-1]


@needs("bgolly")
@pytest.mark.bulk
@pytest.mark.parametrize("name", ["otcametapixel", "turingmachine", "p1megacell", "loops43to54"])
def test_a_machine_that_settles_late_has_bgollys_population(lifegif, name):
    path = installed(CORPUS / f"{name}.rle")
    info = lifegif.info(path)
    assert info["kind"] == "settles"
    assert population_at(path, info["settles_at"]) == info["final_population"]


@pytest.mark.bulk
def test_what_is_proved_does_not_hang_on_the_number_of_threads(lifegif):
    machine = installed(CORPUS / "turingmachine.rle")
    assert lifegif.lines("info", machine, *["block"] * 63, "-j", 64)[0]["kind"] == "settles"


def test_a_small_max_memory_leaves_the_far_proofs_out(lifegif):
    assert lifegif.info(installed(CORPUS / "p1megacell.rle"), "--max-memory", "10MB")["kind"] == "unknown"


def test_a_lettered_collection_settles_into_its_parts_common_period(lifegif):
    periods = {"achims-p144": 144, "achims-p11": 11, "twin-bees-shuttle": 46, "tumbler": 14, "fumarole": 5}
    parts = [{"name": name, "at": [50 * place, 0]} for place, name in enumerate(periods)]
    info = lifegif.info("--pattern", [*parts, {"rle": "obobo!", "at": [0, -20]}])
    assert (info["settles_at"], info["final_period"]) == (1, math.lcm(*periods.values()))


def test_a_loop_of_billions_of_generations_is_refused_at_once(lifegif):
    result = lifegif(installed(CORPUS / "loops43to54.rle"), "--generations", "loop", "--timeout", 60, status=2)
    assert "would take 3966687925200 generations" in result.error and "give a count" in result.error


@pytest.mark.bulk
def test_a_rake_whose_track_ends_settles(lifegif):
    info = lifegif.info(installed(COLLECTIONS["textbook"] / "self_support_spaceships/R6L17.txt"))
    assert (info["kind"], info["settles_at"]) == ("settles", 22957)
