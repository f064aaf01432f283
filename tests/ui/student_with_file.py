"""A `Screen` whose data dialog is worked by the words on its controls."""

import gzip
import html
import json
import re
from base64 import b64encode

from ui.screen import Screen, plain


class Student(Screen):
    def __init__(self, content=None, query=""):
        super().__init__(query)
        self.files = {}
        if content is not None:
            self.upload(content)

    def upload(self, content):
        name = str(len(self.files))
        self.files[name] = content.encode() if isinstance(content, str) else content
        return self._send_file(self.files[name], id=name, pasted=False, memo="")

    def _send_file(self, content, **sent):
        again = bool(sent["memo"])
        if content is not None:
            zipped = gzip.compress(content, 1)
            text = b64encode(zipped).decode()
            self.do("file_part", start=0, total=len(zipped), content=text, again=again)
        return self.do("file_sent", **sent, again=again)

    @property
    def kept(self):
        return json.loads(self.setting("kept"))

    def reloaded(self):
        """In the order of upload.js."""
        new = Student()
        new.files, own, draft = self.files, self.kept.get("own"), self.kept.get("draft")
        if own:
            new._send_file(self.files[own["id"]], **own)
        new.do("open_link", self.frame.link)
        if draft:
            is_there = own and own["id"] == draft["id"]
            new._send_file(None if is_there else self.files.get(draft["id"]), **draft)
        return new

    @property
    def verdict(self):
        return plain(re.search('<p role="status">.*?</p>', self._dialog, re.DOTALL)[0])

    @property
    def answers(self):
        found = re.findall('data-key="pick_answer".*?>(.*?)</button>', self._dialog)
        return list(map(html.unescape, found))

    def answer(self, label):
        return self.do("pick", str(self.answers.index(label)), key="pick_answer")

    def pick(self, key, text):
        """An option of a menu, by its words."""
        menu = re.search(f'data-key="pick_{key}".*?</select>', self._dialog, re.DOTALL)[0]
        options = {plain(words): v for v, words in re.findall('value="(.*?)".*?>(.*?)<', menu)}
        return self.do("pick", options[text], key=f"pick_{key}")

    def open_settings(self):
        return self.do("pick", "shown", key="pick_settings")

    def use(self):
        self.do("press_data", "use")
        assert self.setting("sheet") == "none", self.verdict
        return self

    @property
    def coef(self):
        return self.analysis.fitted.fit.coef

    @property
    def _dialog(self):
        return self.frame.html["dialog_body"]
