"""The one way to write YAML. What it writes reads back the same in kubectl, Helm and Python."""

import re

import yaml

# PyYAML quotes only what it would itself misread. Go also reads `y` and `n`, and numbers such as 1e3, 089 and 0o17.
_NO_STRING_IN_GO = re.compile(r"[yYnN]|[-+.\d][-+._\d]*(?:[eE][-+_\d]+|[bBoOxX][-+_\da-fA-F]+)?")
# Parsers disagree on whether these end a line, unless they are escaped.
_ODD_BREAK = re.compile("[\x85\u2028\u2029]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        if _ODD_BREAK.search(text):
            style = '"'
        elif "\n" in text:  # As a block, source code stays readable and keeps its line numbers.
            style = "|"
        else:
            style = "'" if _NO_STRING_IN_GO.fullmatch(text) else ""
        return self.represent_scalar("tag:yaml.org,2002:str", _SURROGATE.sub("\ufffd", text), style)


_Dumper.add_representer(str, _Dumper.represent_text)


def to_yaml(*documents: object, compact: bool = False) -> str:
    """`compact` puts each innermost list or mapping on one line."""
    flow = None if compact else False
    return yaml.dump_all(
        documents, Dumper=_Dumper, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=-1
    )
