"""The one place where a change becomes a command. Every word is quoted for the shell."""

import json
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace

from bot.core import kinds
from bot.core.changes import Change, Input, Op
from bot.core.objects import Obj, int_at, map_at, maps_at, merged, text_at
from bot.core.ref import Ref
from bot.core.wording import kubectl

_HOLDERS = (kinds.SECRET.key, kinds.CONFIG_MAP.key)
_BUILT_IN_GROUPS = {kind.group for kind in kinds.BUILT_IN}
_DELETE_FLAGS = {"force": ("--force", "--grace-period=0"), "orphan": ("--cascade=orphan",)}
_AS_NEW: Obj = {
    "metadata": dict.fromkeys(("uid", "resourceVersion", "ownerReferences", "finalizers", "managedFields")),
    "status": None,
}
_JOB_UID = dict.fromkeys(("controller-uid", "batch.kubernetes.io/controller-uid"))
_JOB_AS_NEW: Obj = {"spec": {"selector": None, "template": {"metadata": {"labels": _JOB_UID}}}}


def command_for(changes: Sequence[Change], inputs: Sequence[Input] = (), files: Sequence[str] = ()) -> str:
    """A line for each change, and none runs once one has failed. `files` are paths whose content is the value."""
    files = [*files, *(one.name for one in inputs if one.name.endswith("FILE"))]
    command = " &&\n".join(_line(change, files) for change in changes)
    for number in (one.name for one in inputs if one.number):
        command = re.sub(rf'\\*"{number}\\*"', number, command)
    return command


def _line(change: Change, files: Sequence[str]) -> str:
    target, body = change.target, change.body
    if change.in_version:
        target = replace(target, group=f"{change.in_version}.{target.group}")
    if change.op is Op.CREATE:
        return _create(target, body or {}, files)
    if change.op is Op.DELETE and (selector := text_at(body, "selector")):
        return kubectl(target.namespace, "delete", target.resource, f"--selector={selector}")
    if change.op is Op.DELETE:
        return target.kubectl("delete", *(flag for option in body or () for flag in _DELETE_FLAGS[option]))
    if change.op is Op.ROLLBACK:
        return shlex.join(["helm", "-n", target.namespace, "rollback", target.name, str(int_at(body, "toRevision"))])
    return _patch(change._replace(target=target), files)


def _patch(change: Change, files: Sequence[str]) -> str:
    target, body = change.target, change.body
    if condition := text_at(body, "waitFor"):
        return target.kubectl("wait", f"--for=condition={condition}", "--timeout=90s")
    if change.subresource:
        return target.kubectl("patch", f"--subresource={change.subresource}", *_patch_flags(target, body))
    if change.replaces and body:
        anew = merged(merged(body, _AS_NEW), _JOB_AS_NEW if target.key == kinds.JOB.key else {})
        return f"{_patched(target, anew)} | {kubectl(target.namespace, 'replace', '--force', '-f', '-')}"
    if substitutions := maps_at(body, "substitute"):
        return _substitute(target, substitutions)
    if line_edit := map_at(body, "editLines"):
        return _edit_lines(target, line_edit)
    if revision := int_at(body, "toRevision"):
        return target.kubectl("rollout undo", f"--to-revision={revision}")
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
    return target.kubectl("patch", *_patch_flags(target, patch))


def _substitute(target: Ref, substitutions: Sequence[Obj]) -> str:
    """Changes words within a long text, which the command then need not repeat."""
    scripts = []
    for one in substitutions:
        old, new = (
            re.sub(r"[<>&]", lambda mark: f"\\u{ord(mark[0]):04x}", _compact(one[side])[1:-1])
            for side in ("old", "new")
        )
        pattern, text = re.sub(r"[][\\.*^$/]", r"\\\g<0>", old), re.sub(r"[\\&/]", r"\\\g<0>", new)
        scripts += ["-e", f"s/{pattern}/{text}/g"]
    write = kubectl(target.namespace, "replace", "-f", "-")
    return f"{target.kubectl('get', '-o', 'json')} | {shlex.join(['sed', *scripts])} | {write}"


def _edit_lines(holder: Ref, edit: Obj) -> str:
    """Changes a file in a Secret or ConfigMap without showing it. Nothing is written unless it could be read."""
    line, key = int_at(edit, "line"), text_at(edit, "key")
    text = re.sub(r"[\\&|]", r"\\\g<0>", str(edit.get("name", edit.get("value"))))
    script = "/^ *#@/d"
    if "name" in edit:
        script = rf"{line}s|^\([ -]*\)[^:]*:|\1{text}:|"
    elif "value" in edit:
        script = f"{line}s|:.*|: {text}|"
    decode = " | base64decode" * (holder.key == kinds.SECRET.key)
    read = holder.kubectl("get", "-o", f"go-template={{{{index .data {json.dumps(key)}{decode}}}}}")
    write = _line(Change(Op.PATCH, holder, {"data": {key: "/dev/stdin"}}), ["/dev/stdin"])
    return f'(text=$({read}) && sed {shlex.quote(script)} <<< "$text" | {write})'


def _patch_flags(target: Ref, patch: Obj) -> list[str]:
    """Only built-in kinds merge a list's entries by name, as a patch of one container needs."""
    merges_lists = "." not in target.group and "[" in _compact(patch)
    return [*["--type=merge"] * (not merges_lists), "-p", _compact(patch)]


def _patched(source: Ref, patch: Obj) -> str:
    """Prints the object with a patch applied, for a pipe. No value of it passes through kubewhy."""
    return source.kubectl("patch", "--dry-run=client", *_patch_flags(source, patch), "-o", "json")


def _create(target: Ref, body: Obj, files: Sequence[str]) -> str:
    if home := text_at(body, "copyFrom"):
        moved = {"metadata": {"namespace": target.namespace, "labels": None, "annotations": None}}
        original = replace(target, namespace=home)
        return f"{_patched(original, merged(_AS_NEW, moved))} | {kubectl(target.namespace, 'create', '-f', '-')}"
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
        # `create role` refuses a kind that is not installed yet.
        case [{"apiGroups": [group], "resources": resources, "verbs": verbs} as rule], _ if (
            len(rule) == 3 and group in _BUILT_IN_GROUPS
        ):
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
