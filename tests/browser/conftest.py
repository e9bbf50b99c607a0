import pytest
from axe_playwright_python.sync_playwright import Axe

from legalsearch.sample import install


@pytest.fixture
def sample(transactional_db):
    install.offer()


@pytest.fixture
def assert_accessible():
    def check(page):
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()

    return check
