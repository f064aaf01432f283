"""The same page, however it is delivered."""

import pytest
from browser.driver import assert_page_works
from browser.servers import HOSTS


@pytest.mark.parametrize("host", HOSTS)
def test_the_page_works(app):
    assert_page_works(app)


# What came to Safari after iOS 17.0, by MDN's tables. tsconfig.json bars newer ECMAScript from our
# own scripts, but knows nothing of the DOM's dates, or of Bokeh.
AS_IOS_17 = """
for (const [owner, names] of [
  [globalThis, "Iterator requestIdleCallback scheduler Float16Array navigation"],
  [Iterator.prototype, "map filter find some every forEach reduce toArray flatMap take drop"],
  [Element.prototype, "checkVisibility setHTMLUnsafe getHTML moveBefore"],
  [Document.prototype, "startViewTransition"],
  [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [RegExp, "escape"],
  [Map.prototype, "getOrInsert getOrInsertComputed"], [Uint8Array, "fromBase64"],
  [Uint8Array.prototype, "toBase64"], [URL, "parse"], [AbortSignal, "any"],
  [Blob.prototype, "bytes"], [Response.prototype, "bytes"], [Math, "sumPrecise"],
]) for (const name of names.split(" ")) delete owner[name];
"""


@pytest.mark.parametrize("host", HOSTS)
def test_the_page_needs_no_script_feature_newer_than_ios_17(server, new_context, open_url):
    context = new_context()
    context.add_init_script(AS_IOS_17)
    app = open_url(server.url, context)
    assert app.page.evaluate("typeof Promise.withResolvers") == "undefined"
    assert_page_works(app)
    for tab in app.page.get_by_role("tab").all():
        app.click(tab)
    app.click("Lessons")
    app.click(app.dialog.get_by_role("listitem").first)
    app.click("Show me")
