from urllib.parse import quote

from browser.servers import wait_until
from playwright.sync_api import expect


def shown(app):
    slots = ("sentence", "note", "beta0", "beta1", "auc")
    return [app.text(slot) for slot in slots], app.source("dots")["y"].tolist()


def test_the_address_holds_the_state_and_reopens_it(open_link, open_url):
    app = open_link("seed=1")
    entries = app.page.evaluate("history.length")
    app.choose("credit")
    app.type("beta1", 0.0625)
    app.type("n", 80)
    app.type("threshold", 0.3)
    app.click("New sample")
    app.click(app.layer("Straight-line fit"))
    app.click(app.tab("ROC"))
    app.expect_link(
        scenario="credit", beta0=-3, beta1=0.0625, n=80, threshold=0.3, seed=2, view="roc"
    )
    assert app.page.evaluate("history.length") == entries

    before, again = shown(app), open_url(app.address())
    assert (shown(again), again.notice) == (before, "")
    again.click(again.tab("Curve"))
    assert again.layer("Straight-line fit").is_checked()


def test_reset_returns_to_the_link_as_it_was_opened_even_after_a_reload(open_link):
    app = open_link("scenario=study&beta1=0.8&n=60&seed=7")
    opened = shown(app)
    for reload in (False, True):
        app.choose("spam")
        app.click("New sample")
        app.click(app.tab("ROC"))
        app.expect_link(scenario="spam", seed=8, view="roc")
        if reload:
            app.reload()
            assert "spam" in app.text("sentence")
        app.click("Reset")
        assert shown(app) == opened
        app.expect_link(scenario="study", beta1=0.8, n=60, seed=7, view="curve")


def test_copy_link_copies_the_present_state(app):
    app.type("beta1", -2)
    app.share("Copy link")
    app.expect_link(beta1=-2)
    address = app.address()
    wait_until(lambda: app.clipboard() == address, "the link to be copied")


def test_bad_keys_are_named_and_the_others_still_apply(open_link):
    app = open_link("beta0=1&beta1=99&n=many&colour=red&threshold=0.3&view=pie&utm_source=mail")
    for named in ("beta1=99", "n=many", "colour=red", "view=pie"):
        assert named in app.notice
    for unnamed in ("beta0", "threshold", "utm_source"):
        assert unnamed not in app.notice
    assert [app.value(key) for key in ("beta0", "beta1", "n", "threshold")] == [1, 1.5, 200, 0.3]
    app.expect_link(beta0=1, beta1=1.5, n=200, view="curve")
    app.click("Dismiss")
    assert app.notice == ""


def test_markup_in_a_link_stays_text(open_link):
    key, value = "<img id=key src=x>", "</script><b id=value>{{7*7}}"
    app = open_link(f"{quote(key, safe='')}=1&beta1={quote(value, safe='')}&n=50")
    assert key in app.notice
    assert value in app.notice
    assert app.page.locator("#key, #value").count() == 0
    assert app.value("n") == 50


def test_a_second_question_mark_does_no_harm(open_link):
    app = open_link("beta1=2&n=50?threshold=0.3?utm_source=course")
    assert [app.value(key) for key in ("beta1", "n", "threshold")] == [2, 50, 0.3]
    assert app.notice == ""


def test_a_link_can_open_a_dialog(open_link):
    app = open_link("sheet=statistics")
    expect(app.dialog).to_contain_text("95% profile")
    app.click("Close")
    expect(app.dialog).to_be_hidden()


def test_without_a_clipboard_the_link_is_shown_instead(app):
    app.page.evaluate("delete Navigator.prototype.clipboard")  # as over plain http
    app.share("Copy link")
    expect(app.page.get_by_role("textbox", name="Copy this")).to_have_value(app.address())


def test_bytes_that_are_no_text_are_refused_like_any_bad_value(open_link):
    app = open_link("beta1=%ff%00&n=50")
    assert "beta1=" in app.notice
    assert app.value("n") == 50
