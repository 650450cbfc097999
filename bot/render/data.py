"""An answer as JSON. Fields may be added to a schema, but never removed or renamed."""

import json
import re
from datetime import datetime, timedelta
from typing import Any

from bot.service.answers import Answer

SCHEMA = 1

# What is published of each type. A Python field that is not here stays private, and can change freely.
_FIELDS = {
    "Ref": "apiVersion kind namespace name",
    "Diagnosis": "target verdict findings unchecked tree at details partial clock "
    "since impact recentChanges failingManager",
    "Impact": "level summary",
    "RecentChange": "at object by what",
    "Finding": "rule object summary evidence fixes state symptom recognised key foundAt alike "
    "runbook owner ruleToWrite",
    "Owner": "name slack",
    "Evidence": "source text",
    "Fix": "text command risk inputs changes source",
    "Input": "name about choices default secret",
    "Change": "op target body",
    "Source": "repository revision path",
    "Unchecked": "what why",
    "Node": "ref state note children",
    "Debug": "diagnosis",
    "Trace": "diagnosis",
    "Fixes": "diagnosis fixes",
    "Damage": "diagnosis others namespace complete",
    "Timeline": "diagnosis namespaces span entries gaps at clock",
    "Happening": "at change broke",
    "Fault": "object since summary",
    "Values": "target sources unchecked",
    "Use": "reader source",
    "ValueSource": "place keys note",
    "Versions": "offerings target",
    "Offering": "of versions",
    "Version": "name users note",
    "Explanation": "diagnosis term rules",
    "Term": "name means steps",
    "RuleRecord": "id means check fix",
    "Pasted": "diagnosis verdict cause named step problem",
    "Statement": "rule summary fixes recognised",
    "Named": "kind namespace name",
    "Step": "command",
    "Survey": "kind rows unchecked verdict at clock",
    "Row": "object verdict summary",
    "Triage": "verdict namespaces checked groups unknown progressing paused harmless unread unchecked partial at clock",
    "Group": "cause example objects parts since impact",
    "Logs": "target excerpts podsLeftOut unchecked",
    "Excerpt": "pod container previous text filtered",
    "Extract": "target commands redacted notes attachment",
    "Export": "diagnosis ask objects withheld attachment",
    "Report": "diagnosis attachment",
    "Attachment": "name content",
    "Page": "answer",
    "BugReport": "diagnosis exhibits logs serverVersion later",
    "Exhibit": "ref conditions yaml whole",
    "Condition": "type status reason message since",
    "History": "entries",
    "Entry": "id cluster target verdict summary at",
    "WatchList": "watches",
    "Watch": "id user channel messageTs threadTs until last trouble",
    "SubscriptionList": "subscriptions mutedUntil",
    "Subscription": "id channel cluster namespace user",
    "Saved": "id cluster diagnosis madeAt askedWith footprint",
    "Scope": "namespaces clusterScoped platformNamespaces",
    "Help": "terminal",
    "Notice": "message snippet",
}


def to_json(answer: Answer) -> str:
    """A diagnosis's fields stand at the top level."""
    data = _plain(answer)
    return json.dumps({"schema": SCHEMA, **(data.pop("diagnosis", None) or {}), **data}, indent=2) + "\n"


def _plain(value: Any) -> Any:
    if names := _FIELDS.get(type(value).__name__):
        return {name: _plain(getattr(value, re.sub("[A-Z]", r"_\g<0>", name).lower())) for name in names.split()}
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    return [_plain(item) for item in value] if type(value) in (list, tuple) else value
