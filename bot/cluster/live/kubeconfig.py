"""The kubeconfig, found and merged as kubectl does it."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from bot.cluster.files.documents import parse_documents
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, map_at, maps_at, text_at

PATH_KEYS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")


class Context(NamedTuple):
    """Its entries have no empty values and no relative paths."""

    name: str
    cluster: Obj
    user: Obj
    files: tuple[Path, ...]


def is_in_cluster() -> bool:
    """Whether the Pod's own account is used where no context is named."""
    return not os.environ.get("KUBECONFIG") and "KUBERNETES_SERVICE_HOST" in os.environ


def current_context() -> str:
    """The context that is used where none is named. Empty if there is none, or no kubeconfig that can be read."""
    try:
        return "" if is_in_cluster() else _current(_files())
    except NoAnswer:
        return ""


def read_context(name: str = "") -> Context:
    if not (files := _files()):
        raise NoAnswer(f"There is no file at {os.pathsep.join(map(str, _paths()))}.")
    if not (name := name or _current(files)):
        raise NoAnswer("It has no current-context.")
    context = _entry(files, "context", name)
    user = text_at(context, "user")
    cluster = _entry(files, "cluster", text_at(context, "cluster"))
    return Context(name, cluster, _entry(files, "user", user) if user else {}, tuple(files))


def _paths() -> list[Path]:
    listed = os.environ.get("KUBECONFIG", "").split(os.pathsep)
    return [Path(os.path.expanduser(path)).absolute() for path in listed if path] or [Path.home() / ".kube/config"]  # noqa: PTH111


def _files() -> dict[Path, Obj]:
    files: dict[Path, Obj] = {}
    for path in _paths():
        try:
            config = next(iter(parse_documents(path.read_bytes(), str(path), as_kubectl=False)), None) or {}
        except FileNotFoundError:
            continue
        except OSError as error:
            raise NoAnswer(f"Cannot read {path}: {error.strerror}.") from None
        if not isinstance(config, dict):
            raise NoAnswer(f"{path} is not a kubeconfig.")
        files[path] = config
    return files


def _current(files: dict[Path, Obj]) -> str:
    return next(filter(None, (text_at(config, "current-context") for config in files.values())), "")


def _entry(files: dict[Path, Obj], kind: str, name: str) -> Obj:
    """Whole, from the first file that has it."""
    for path, config in files.items():
        found = [entry for entry in maps_at(config, f"{kind}s") if text_at(entry, "name") == name]
        if len(found) > 1:
            raise NoAnswer(f'{path} has the {kind} "{name}" twice.')
        if found:
            return _anchored(map_at(found[0], kind), path.parent)
    raise NoAnswer(f'It has no {kind} called "{name}".')


def _anchored(entry: Obj, folder: Path) -> Obj:
    values: dict[str, Any] = {key: value for key, value in entry.items() if value}
    values |= {key: str(folder / str(values[key])) for key in PATH_KEYS if key in values}
    if os.sep in (command := text_at(entry, "exec.command")):  # A bare name is looked for on PATH.
        values["exec"] = {**map_at(entry, "exec"), "command": str(folder / command)}
    return values
