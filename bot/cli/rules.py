"""`kubewhy rules`: a team's rule file, checked with no cluster and no Slack."""

import argparse
import asyncio
import json
from collections.abc import Sequence
from pathlib import Path

from bot.cli.output import write
from bot.cli.rule_cases import run_cases
from bot.core.wording import counted, listed
from bot.team_rules.entries import RuleFile
from bot.team_rules.loading import load_rules


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        "kubewhy rules", epilog="Exit status: 0 if all is well, 1 if a case fails, 2 if the file is not valid."
    )
    actions = parser.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="validate a rule file, and run its examples")
    check.add_argument("file", metavar="FILE")
    check.add_argument("--cases", metavar="DIR", type=Path, help="also run each folder that has a case.yaml")
    actions.add_parser("schema", help="print the format's JSON Schema")
    given = parser.parse_args(words)
    if given.action == "schema":
        write(schema())
        return 0
    book = load_rules([given.file])
    (file,) = book.files
    counts = {
        "health check": len(file.health_check_exprs),
        "followed kind": len(file.follow),
        "error": len(file.errors),
        "contact": len(file.contacts),
        "example": sum(len(one.examples) for part in (file.health_check_exprs, file.errors) for one in part),
    }
    write(f"{given.file} is valid: {listed((counted(count, noun) for noun, count in counts.items()), 5)}.\n")
    results = asyncio.run(run_cases(given.cases, book)) if given.cases else {}
    write("".join(f"{'FAIL' if fault else 'ok':6}{name}{fault and ': '}{fault}\n" for name, fault in results.items()))
    return int(any(results.values()))


def schema() -> str:
    return (
        json.dumps(
            {"$schema": "https://json-schema.org/draft/2020-12/schema", **RuleFile.model_json_schema()}, indent=2
        )
        + "\n"
    )
