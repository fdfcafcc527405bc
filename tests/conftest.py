import os

import pytest


@pytest.fixture
def data(request):
    """The folder of other people's published files, which the project does not carry."""
    if "COURSEKIT_DATA" not in os.environ:
        pytest.skip("set COURSEKIT_DATA to a folder of published test data")
    return request.config.invocation_params.dir / os.environ["COURSEKIT_DATA"]
