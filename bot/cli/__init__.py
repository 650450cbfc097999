"""The `kubewhy` command. Each subcommand imports only what it needs: a snapshot's answer loads no network client."""

import atexit
import gc
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from bot.core.errors import NoAnswer

NO_ANSWER = 2
_PROGRAMS = {
    "ask": "bot.cli.sentences:main",
    "serve": "bot.cli.serve:main",
    "config": "bot.cli.config:main",
    "rules": "bot.cli.rules:main",
    "doctor": "bot.cli.doctor:main",
    "manifest": "bot.cli.manifest:main",
}


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(50_000)  # At the default, a quarter of a large triage is spent looking for cycles in JSON.
    atexit.register(gc.freeze)  # Nothing is gained by looking for them on the way out.
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if words == ["--version"]:
            print("kubewhy", resolve_name("importlib.metadata:version")("kubewhy"))
            return 0
        if words and words[0] in _PROGRAMS:
            return int(resolve_name(_PROGRAMS[words[0]])(words[1:]))
        gc.set_threshold(200_000)  # More objects than one answer makes, with its imports.
        return int(resolve_name("bot.cli.ask:main")(words))
    except NoAnswer as error:
        print(error.message, *(f"    {line}" for line in error.snippet.splitlines()), sep="\n", file=sys.stderr)
        return NO_ANSWER
    except (MemoryError, RecursionError) as error:
        why = "is nested too deeply" if isinstance(error, RecursionError) else "does not fit in memory"
        print(f"kubewhy cannot answer: what it read {why}.", file=sys.stderr)
        return NO_ANSWER
    except KeyboardInterrupt:
        return 130
