import os

import pytest


@pytest.fixture
def data(request):
    """The folder of other people's published files, which the project does not carry."""
    if "COURSEKIT_DATA" not in os.environ:
        pytest.skip("set COURSEKIT_DATA to a folder of published test data")
    return request.config.invocation_params.dir / os.environ["COURSEKIT_DATA"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path_factory, monkeypatch):
    """Widgets keep their work in the current folder."""
    monkeypatch.chdir(tmp_path_factory.mktemp("here"))
