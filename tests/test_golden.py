"""No picture changes by accident. `make golden` records them again."""
import pytest

from conftest import BINARY
from golden import record

COMMANDS = record.commands()
RECORDS = record.records()


@pytest.mark.bulk
@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_gives_its_golden_picture(name):
    absent = record.absent_folders(COMMANDS[name])
    if absent:
        pytest.skip(f"the patterns in {absent[0]} are absent")
    assert {"name": name} | record.observe(BINARY, COMMANDS[name]) == RECORDS[name]
