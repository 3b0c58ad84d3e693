import pytest


@pytest.fixture
def link():
    return "built_in"
