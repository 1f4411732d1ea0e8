"""Changes where a stylesheet's `url()`s point."""

import re
from collections.abc import Callable

# Comments and strings are matched too, so that whatever is inside them is passed over.
_TOKEN = re.compile(
    r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\) | /\*.*?\*/ | "[^"\n]*" | '[^'\n]*'""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_NOT_A_FILE = re.compile(r"[a-z]+:|#|$", re.IGNORECASE)


def relinked(css: str, move: Callable[[str, int], str]) -> str:
    """The stylesheet with each file's address replaced by `move(address, line)`."""

    def relink(token: re.Match[str]) -> str:
        url = token[1] or token[2] or token[3] or ""
        if _NOT_A_FILE.match(url):
            return token[0]
        address, mark, fragment = url.partition("#")
        line = css.count("\n", 0, token.start()) + 1
        return f'url("{move(address.partition("?")[0], line)}{mark}{fragment}")'

    return _TOKEN.sub(relink, css)
