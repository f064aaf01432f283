"""Copy my results loses nothing, whatever the browser allows."""

import pytest
from playwright.sync_api import expect

NAME = "Ada Lovelace"
STEPS = 4
QUESTION = "Which of these " + "very " * 150 + "long things is question {}?"
LESSON = "# Long\n" + "".join(
    f"## Step {n}\nask: {QUESTION.format(n)}\n- [x] Right {n}\n- [ ] Wrong {n}\n  > No.\n\n"
    for n in range(STEPS)
)
BROWSERS = {
    "plain http": """window.realClipboard = navigator.clipboard;
        delete Navigator.prototype.clipboard""",
    "storage blocked": """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Blocked"); } })""",
    "storage full": """for (const storage of [localStorage, sessionStorage])
        for (let size = 2 ** 22, key = 0; size >= 1; )
          try { storage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }""",
}


@pytest.mark.parametrize("kind", BROWSERS)
def test_every_answer_is_copied_and_saved(kind, tmp_path, start_server, new_context, open_url):
    (tmp_path / "long.md").write_text(LESSON, encoding="utf-8")
    server = start_server("logisim", "serve", "--port", 0, "--lessons", tmp_path)
    context = new_context()
    context.add_init_script(BROWSERS[kind])
    app = open_url(f"{server.url}?lesson=long&homework=ask", context)
    app.page.get_by_label("Your name or student number").fill(NAME)
    app.press("Enter")
    for step in range(STEPS):
        if step:
            app.click("Next")
        app.click(f"Wrong {step}")
        assert ("cannot save your answers" in app.notice) == kind.startswith("storage")

    app.click("Copy my results")
    text = app.page.get_by_role("textbox", name="My results").input_value()
    assert len(text) > 3000
    assert text.startswith(f"Name: {NAME}\n")
    for step in range(STEPS):
        assert f"{QUESTION.format(step)} Wrong {step}" in text

    status = app.dialog.get_by_role("status")
    if kind == "plain http":
        expect(status).to_be_empty()
        app.click("Copy")
    expect(status).to_have_text("Copied.")
    assert app.page.evaluate("(window.realClipboard ?? navigator.clipboard).readText()") == text

    with app.page.expect_download() as saving:
        app.click("Save as a file")
    assert saving.value.path().read_text(encoding="utf-8") == text
