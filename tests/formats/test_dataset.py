import numpy as np

import seti_engine as engine
from seti_learn import read_dataset
from seti_records import read_record
from tests.formats.write_dataset import HERE, RECORDS, write


def test_the_sample_data_set_opens_and_is_what_its_records_give_today(tmp_path):
    (sample,) = read_dataset(HERE / "dataset-1")
    decisions = [each for file in RECORDS for each in read_record(file).decisions]
    assert sample.actions.tolist() == [engine.action_id(each.action) for each in decisions]

    assert write(tmp_path) == 0
    (today,) = read_dataset(tmp_path)
    for name, array in vars(sample).items():
        assert array.dtype == getattr(today, name).dtype
        assert np.array_equal(array, getattr(today, name)), name
