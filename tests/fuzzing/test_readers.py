"""The first few cases of the long run, `python -m tests.fuzzing`."""

import pytest

from tests.fuzzing.readers import READERS, is_accepted, samples_of, spoilt

CASES = 8


@pytest.mark.filterwarnings("ignore::simcore.lab.experiments.StoreWarning")
@pytest.mark.parametrize("name", READERS)
def test_a_spoilt_sample_gives_a_result_or_a_message(qapp, tmp_path, name):
    assert is_accepted(name, samples_of(name)[0], tmp_path)
    for seed in range(CASES):
        is_accepted(name, spoilt(name, seed), tmp_path)
