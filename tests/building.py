"""Sites built in memory, and their pages parsed."""

from html.parser import HTMLParser

from patience.site.deal_lists import winnable_list
from patience.site.parts import make_parts
from patience.site.release import assemble


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.texts.append((self.tags[-1]["tag"] if self.tags else "", data))

    def find(self, **wanted):
        return [tag for tag in self.tags if wanted.items() <= tag.items()]

    def meta(self, name):
        [tag] = self.find(name=name) + self.find(property=name)
        return tag["content"]

    def text_of(self, name):
        return next(text for tag, text in self.texts if tag == name)

    @property
    def title(self):
        return self.text_of("title")

    @property
    def sentences(self):
        """All that a visitor or a search engine reads."""
        described = [tag["content"] for tag in self.find(name="description")]
        labels = [tag[name] for tag in self.tags for name in ("aria-label", "title") if name in tag]
        return [text for tag, text in self.texts if tag != "script"] + described + labels


def built(site, winnable=None):
    return assemble(make_parts(), winnable or winnable_list(None, site.games), site)


def pages_of(files):
    return {name: Page(html) for name, html in files.items() if name.endswith(".html")}
