"""Apps that deploy to another cluster, of which kubewhy sees only the kubeconfig's Secret and what kapp says."""

from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.core.wording import kubectl, listed
from bot.systems.carvel.inventory import Inventory
from bot.systems.carvel.references import kubeconfig_of
from bot.systems.carvel.status import condition


def remote_cluster(app: Obj) -> str:
    secret = kubeconfig_of(app)
    return "the remote cluster" + (f" of {secret.brief}" if secret else "")


def there(fix: Fix) -> Fix:
    """It loses its changes, which would be taken for changes of this cluster."""
    return fix._replace(text=f"In the remote cluster, not this one: {fix.text}", changes=())


def remote_success(app: Obj) -> Analysis:
    """Unread is never healthy."""
    ref, inventory = Ref.of(app), Inventory.of_app(app)
    summary = (
        f"{ref.brief} reports success on {remote_cluster(app)}, "
        "but what it deployed there cannot be read from this cluster, so its health is unknown."
    )
    evidence, fixes = [Evidence.of_condition(app, condition(app))], []
    if inventory.kinds:
        kinds = ",".join(kind.resource for kind in inventory.fallible or inventory.kinds)
        look = Fix("See what it deployed.", kubectl("", "get", kinds, "-A", f"--selector={inventory.label}"))
        fixes.append(there(look))
        recorded = listed(kind.kind for kind in inventory.kinds)
        evidence.append(Evidence.at(app, "status.deploy.kapp.associatedResources", recorded))
    remark = Finding("carvel.remote-unchecked", ref, summary, evidence, fixes, Verdict.UNKNOWN, symptom=True)
    elsewhere = Unchecked("What an App deployed to another cluster", "kubewhy reads only this one.")
    return Analysis(note="remote", findings=[remark], blind=True, unchecked=[elsewhere])
