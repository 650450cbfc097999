"""Argo CD's own parts, and how an Application is made to try again."""

from datetime import datetime

from bot.core.changes import Change, Op
from bot.core.kinds import STATEFUL_SET
from bot.core.objects import Obj, annotations_of, dig, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.fixes.plans import retry
from bot.inspection.controllers import Controller, Installation
from bot.inspection.lifecycle import Expectation, Lag, Lifecycle, has_content, remove_finalizers
from bot.inspection.pauses import Pause
from bot.systems.argocd.kinds import APPLICATION, APPLICATION_SET, NAMESPACES, PROJECT


def _part(name: str, label: str = "") -> Installation:
    selector = Selector.of({"app.kubernetes.io/name": f"argocd-{label or name.replace(' ', '-')}"})
    return Installation(f"Argo CD's {name}", selector, NAMESPACES, rf"[\w-]+-{label or name.replace(' ', '-')}(?:-|$)")


REPO_SERVER = _part("repo server")
REDIS = _part("Redis", "redis")
_CONTROLLERS = {
    APPLICATION.kind: _part("application controller")._replace(runs_as=STATEFUL_SET),
    APPLICATION_SET.kind: _part("ApplicationSet controller", "applicationset-controller"),
}


async def _controller(obj: Obj, reader: Reader) -> Controller:
    return await _CONTROLLERS.get(obj["kind"], _CONTROLLERS[APPLICATION.kind]).find(obj, reader)


def _lag(obj: Obj, now: datetime) -> Lag | None:
    """Every write of the status raises the generation. A status stays green when the controller stops."""
    if obj["kind"] == PROJECT.kind:
        return None
    return Lag.SILENT if has_content(obj.get("status")) else Lag.NO_STATUS


async def _expects_status(obj: Obj, reader: Reader) -> Expectation:
    return Expectation.ALWAYS if obj["kind"] == APPLICATION.kind else Expectation.PERHAPS


def _pause(obj: Obj) -> Pause | None:
    key = "argocd.argoproj.io/skip-reconcile"
    return Pause.by_annotation(obj, key) if annotations_of(obj).get(key) == "true" else None


def refresh(app: Obj) -> Change:
    """A hard one also clears an error that the repo server has cached."""
    return retry(Ref.of(app), "metadata.annotations", {"argocd.argoproj.io/refresh": "hard"})


def sync(app: Obj, *options: str, prune: bool | None = None) -> Change:
    """An operation inherits nothing from the sync policy, and would be merged with the last one's state."""
    wanted = [*texts_at(app, "spec.syncPolicy.syncOptions"), *options]
    prune = dig(app, "spec.syncPolicy.automated.prune") is True if prune is None else prune
    operation = {"sync": {"prune": prune} | ({"syncOptions": wanted} if wanted else {}), "retry": {"limit": 2}}
    return Change(Op.RETRY, Ref.of(app), {"operation": operation, "status": {"operationState": None}}, direct=True)


LIFECYCLE = Lifecycle(
    _controller,
    _pause,
    _lag,
    _expects_status,
    last_resort=lambda obj: remove_finalizers(obj, "leaves all that it deployed running"),
)
