"""Some generated jobs. `make sweep` runs as many as asked."""
import pytest

from conftest import BINARY
from sweep import run
from sweep.jobs import Generator


@pytest.mark.parametrize("first", range(0, 300, run.JOBS_PER_PIECE))
def test_generated_jobs_keep_every_promise(first):
    statuses, findings = run.sweep(BINARY, range(first, first + run.JOBS_PER_PIECE))
    assert findings == []
    assert statuses[0] > run.JOBS_PER_PIECE / 3, "most jobs should be valid"


def test_the_sweep_sets_every_key():
    schema, styles = run.read_schema(BINARY), run.read_styles(BINARY)
    used = {key for seed in range(300) for key in Generator(schema, styles, seed).job().config}
    assert used == set(schema["properties"]) - {"$schema", "description", "colours"}


def test_a_new_key_without_values_stops_the_sweep():
    schema = {"properties": {"novel": {"description": "", "type": "object"}}}
    with pytest.raises(NotImplementedError, match="make_novel"):
        Generator(schema, {}, 0).value("novel")
