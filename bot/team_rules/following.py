"""The references and children that a team's `follow` names."""

import asyncio
import re

from bot.causes.dependencies import check_references
from bot.core.analysis import Analysis
from bot.core.fieldpath import leaves, value_at
from bot.core.objects import Obj, is_owned_by, namespace_of
from bot.core.reader import Reader, kind_of
from bot.core.ref import Kind, Ref, is_valid_name
from bot.core.selectors import Selector
from bot.inspection.children import links_to
from bot.inspection.references import MOST_REFERENCES, Reference
from bot.team_rules import entries
from bot.team_rules.blanks import blanks_of, filled


async def follow(entry: entries.Follow, analysis: Analysis, obj: Obj, reader: Reader) -> None:
    references = [found for named in entry.references for found in await _references(named, obj, reader)]
    references = references[:MOST_REFERENCES]
    reads = await asyncio.gather(*(reader.get(one.ref, optional=not one.required) for one in references))
    needs = await check_references(obj, reader, [*zip(references, reads, strict=True)], ())
    analysis.findings += needs.noticed
    analysis.links += needs.links
    for children in entry.children:
        labels = {key: filled(value, blanks_of(Ref.of(obj))) for key, value in children.match_labels.items()}
        found = await reader.list(Kind.guess(*children.key), namespace_of(obj), Selector.of(labels))
        analysis.links += links_to([child for child in found.items if labels or is_owned_by(child, obj)])
        analysis.blind |= not found.complete


async def _references(named: entries.Reference, obj: Obj, reader: Reader) -> list[Reference]:
    kind = await kind_of(Ref.parse(named.api_version, named.kind, "", namespace_of(obj)), reader)
    found = []
    for path, name in leaves(obj):
        if re.sub(r"\[\d+\]", "[*]", path) == named.field and isinstance(name, str) and is_valid_name(name):
            beside = value_at(obj, f"{path}space") if path.endswith(".name") else None
            found.append(Reference(kind.ref(name, str(beside or namespace_of(obj))), path, required=not named.optional))
    return found
