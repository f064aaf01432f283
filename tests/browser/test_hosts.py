"""The same page, however it is delivered."""

import pytest
from browser.driver import assert_page_works


@pytest.mark.parametrize("host", ["serve", "panel"])
def test_the_page_works(app):
    assert_page_works(app)
