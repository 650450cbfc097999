"""The one place where a change becomes a command. Every word is quoted for the shell."""

import json
import shlex
from collections.abc import Sequence

from bot.core import kinds
from bot.core.changes import Change, Op
from bot.core.objects import Obj, map_at, maps_at, text_at
from bot.core.ref import Ref
from bot.core.wording import kubectl

_HOLDERS = (kinds.SECRET.key, kinds.CONFIG_MAP.key)


def command_for(changes: Sequence[Change], files: Sequence[str] = ()) -> str:
    """A line for each change. `files` are the blanks that stand for a path, whose content is the value."""
    return "\n".join(_line(change, files) for change in changes)


def _line(change: Change, files: Sequence[str]) -> str:
    target, body = change.target, change.body
    if change.op is Op.CREATE:
        return _create(target, body or {}, files)
    if change.op is Op.DELETE and (selector := text_at(body, "selector")):
        return kubectl(target.namespace, "delete", target.resource, f"--selector={selector}")
    if change.op is Op.DELETE:
        return target.kubectl("delete", *(("--force", "--grace-period=0") if body == {"force": True} else ()))
    if body is None:
        return target.kubectl("edit")
    if isinstance(body, list):
        return target.kubectl("patch", "--type=json", "-p", _compact(body))
    if target.key in _HOLDERS and any(value in files for value in _entries(body).values()):
        # kubectl reads the files into a manifest, and as a patch that leaves the other keys alone.
        manifest = f"{_create(target, body, files)} --dry-run=client -o json"
        return f"{manifest} | {target.kubectl('patch', '--patch-file=/dev/stdin')}"
    return _merge(target, body)


def _merge(target: Ref, patch: Obj) -> str:
    """People know `annotate` and `scale` better than a patch."""
    annotations, replicas = map_at(patch, "metadata.annotations"), map_at(patch, "spec").get("replicas")
    if patch == {"metadata": {"annotations": annotations}} and not any(key.startswith("-") for key in annotations):
        pairs = (f"{key}-" if value is None else f"{key}={value}" for key, value in annotations.items())
        return target.kubectl("annotate", *["--overwrite"] * any(annotations.values()), *pairs)
    if patch == {"spec": {"replicas": replicas}} and target.group == "apps":
        return target.kubectl("scale", f"--replicas={replicas}")
    # Only built-in kinds merge a list's entries by name, as a patch of one container needs.
    merges_lists = "." not in target.group and "[" in _compact(patch)
    return target.kubectl("patch", *["--type=merge"] * (not merges_lists), "-p", _compact(patch))


def _create(target: Ref, body: Obj, files: Sequence[str]) -> str:
    if flags := _shorthand(target, body, files):
        return kubectl(target.namespace, "create", *flags)
    metadata = map_at(body, "metadata") | {"name": target.name}
    manifest = {"apiVersion": target.api_version, "kind": target.kind, **body, "metadata": metadata}
    return f"{kubectl(target.namespace, 'apply', '-f', '-')} <<< {shlex.quote(_compact(manifest))}"


def _shorthand(target: Ref, body: Obj, files: Sequence[str]) -> list[str]:
    """The arguments of `kubectl create`, where that can say all of it."""
    key, word = target.key, target.kind.lower()
    if "metadata" in body or target.name.startswith("-"):
        return []
    if key in (kinds.SERVICE_ACCOUNT.key, kinds.NAMESPACE.key) and not body:
        return [word, target.name]
    if schedule := text_at(body, "fromCronJob"):
        return [word, target.name, f"--from=cronjob/{schedule}"]
    if login := map_at(body, "registryLogin"):
        return [word, "docker-registry", target.name, *(f"--docker-{field}={value}" for field, value in login.items())]
    if key in _HOLDERS:
        entries = (f"--from-{'file' if v in files else 'literal'}={name}={v}" for name, v in _entries(body).items())
        typed = [f"--type={body['type']}"] if "type" in body else []
        return [word, *["generic"] * (key == kinds.SECRET.key), target.name, *typed, *entries]
    match maps_at(body, "rules"), maps_at(body, "subjects"):
        case [{"apiGroups": [group], "resources": resources, "verbs": verbs} as rule], _ if len(rule) == 3:
            named = ",".join(qualified(resource, group) for resource in resources)
            return [word, target.name, f"--verb={','.join(verbs)}", f"--resource={named}"]
        case _, [subject] if "roleRef" in body:
            role = f"--{text_at(body, 'roleRef.kind').lower()}={text_at(body, 'roleRef.name')}"
            who = ":".join(filter(None, (subject.get("namespace"), subject["name"])))
            return [word, target.name, role, f"--{subject['kind'].lower()}={who}"]
    return []


def qualified(resource: str, group: str) -> str:
    """As kubectl writes it: `deployments.apps/scale`."""
    plural, slash, subresource = resource.partition("/")
    return f"{plural}.{group}".rstrip(".") + slash + subresource


def _entries(body: Obj) -> Obj:
    return map_at(body, "data") | map_at(body, "stringData")


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
