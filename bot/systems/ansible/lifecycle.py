"""The operator's manager, and how an object shows that it waits for it. None of the kinds can be paused."""

from datetime import datetime

from bot.core.objects import Obj, condition_of
from bot.core.selectors import Selector
from bot.inspection.controllers import Installation
from bot.inspection.lifecycle import Lag, Lifecycle, StageRules, always
from bot.systems.ansible.kinds import MANAGER_NAMESPACE, PLAYBOOK

_LABELS = {"app.kubernetes.io/name": "ansible-operator", "control-plane": "controller-manager"}
MANAGER = Installation("the Ansible operator's manager", Selector.of(_LABELS), (MANAGER_NAMESPACE,))
_RULES = StageRules(no_status="ansible.not-reconciled", controller_down="ansible.not-reconciled")


def _lag(obj: Obj, now: datetime) -> Lag | None:
    """The operator records no generation, and a playbook never gets a status."""
    ready = condition_of(obj, "Ready")
    return None if ready.true or ready.false or obj["kind"] == PLAYBOOK.kind else Lag.NO_STATUS


LIFECYCLE = Lifecycle(MANAGER.find, pause=lambda obj: None, lag=_lag, expects_status=always, rules=_RULES)
