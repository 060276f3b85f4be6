import shutil

import pytest


@pytest.fixture
def built(sample, warehouse):
    """A copy of the sample that runs can be saved in."""
    shutil.copy(sample.path, warehouse.path)
    return warehouse
