"""Find the sentences in an exported page that ask for what only a notebook has."""

import re

CONTROLS = re.compile(
    r"""run\s(▸|all) | shift\+ | ctrl\+ | restart\sthe\skernel | upload | \bmenu | drop-?down
    | paste\s(an|another|your(\sown)?)\s(input|map|file) | \btype\s(in|it|an?y?|your|the)\b
    | \bclick | arrow\skey | \bpress\s(?![▶+−]|play)[a-z]+\b(?<!of)
    | (?-i:\b(Space|Enter|Tab)\b\s(to|key|waits|applies)) | \bdrag\s(?!the\sslider|it\b|to\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# An order to do one of these, at the start of a sentence or clause of a "Try this".
PYTHON = re.compile(
    r"(^|[:,.?] |\band |\bthen )(run|rerun|change|write|call|put|delete|edit|ask|solve|replace)\b",
    re.IGNORECASE,
)


def missing_controls(page):
    """`page` is a soup. Code is left out: it is shown to be read."""
    for code in page.select(".highlight, script, style, button"):
        code.extract()
    blocks = page.select("p, li, td, pre, summary, figcaption, h1, h2, h3, small")
    sentences = [part for block in blocks for part in re.split(r"(?<=[.?!])\s", block.get_text())]
    missing = [sentence for sentence in sentences if CONTROLS.search(sentence)]
    missing += [task for task in _tasks(page) if PYTHON.search(task)]
    return list(dict.fromkeys(text.strip() for text in missing))


def _tasks(page):
    """The text of each "Try this", and of each item in a list that follows one."""
    for paragraph in page("p"):
        if paragraph.get_text().startswith("Try this"):
            yield paragraph.get_text()
            following = paragraph.find_next_sibling()
            if following and following.name in ("ul", "ol"):
                yield from (item.get_text() for item in following("li"))
