"""Writes the manual's rule tables from the rule records: `make docs`."""

import re
from itertools import groupby
from pathlib import Path

from bot.core.rulebook import rules_in

PAGES = sorted((Path(__file__).parent.parent.parent / "docs" / "systems").glob("*.md"))


def with_tables(page):
    """A page asks for a package's tables with `<!-- rules: PACKAGE -->` and `<!-- end -->`."""
    return re.sub(r"(?s)(<!-- rules: (\S+) -->\n).*?(?=<!-- end -->)", lambda found: found[1] + tables(found[2]), page)


def tables(package):
    lines = []
    for topic, rules in groupby(rules_in(package).values(), key=lambda rule: rule.topic):
        lines += ["", f"### {topic}", "", "| Rule | Meaning | To check by hand | The usual fix |", "|---|---|---|---|"]
        for rule in rules:
            cells = (f"`{rule.id}`", rule.means, rule.check, rule.fix)
            lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join([*lines, "", ""])


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(with_tables(path.read_text()))
