"""Find the sentences in an exported page that ask for a control which only a notebook has."""

import re

NOT_ON_A_PAGE = re.compile(
    r"""run\s(▸|all)|shift\+|ctrl\+|restart\sthe\skernel|upload|\bmenu|drop-?down|\bhover
    |paste\s(an|another|your(\sown)?)\s(input|map|file)|\btype\s(in|it|an?y?|your|the)\b
    |\bpoint(ing)?\sat\s(a|any|the|each|one)\b|\bclick|arrow\skey|\bpress\s(?![▶+−]|play)[a-z]+\b(?<!of)
    |(?-i:\b(Space|Enter|Tab)\b\s(to|key|waits|applies))|\bdrag\s(?!the\sslider|it\b|to\b)
    |\bthe\sbox\s(below|at|saves|shows)""",
    re.IGNORECASE | re.VERBOSE,
)


def missing_controls(page):
    """`page` is a soup. Code is left out: it is shown to be read."""
    for code in page.select(".highlight, script, style, button"):
        code.extract()
    blocks = page.select("p, li, td, pre, summary, figcaption, h1, h2, h3, small")
    sentences = (s for block in blocks for s in re.split(r"(?<=[.?!])\s", block.get_text()))
    return [s.strip() for s in dict.fromkeys(sentences) if NOT_ON_A_PAGE.search(s)]
