"""What a release decides. Its chart and values are on someone's machine, so no command can change them."""

from bot.core.changes import Change
from bot.core.management import Deployed, Hint, Management, Redirect
from bot.core.objects import Obj, annotations_of, name_of, namespace_of
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.systems.helm.analyzer import helm
from bot.systems.helm.kinds import RELEASE
from bot.systems.helm.releases import release_of, revisions_in


def _in_values(release: Ref) -> Redirect:
    look = f"{helm(release, 'get', 'values')} -o yaml"
    place = f"the values of Helm release {release.name}"
    return Redirect(place, look=look, shows="the values to edit and pass to helm upgrade")


def _hint(obj: Obj) -> Hint | None:
    if "helm.sh/hook" in annotations_of(obj) and not release_of(obj):
        return Hint(
            RELEASE, "", unconfirmed=Redirect("the chart that has this hook, or its values, and run helm upgrade")
        )
    if (release := release_of(obj)) is None or controller_of(obj):
        return None
    return Hint(RELEASE, release.namespace, release.name, _in_values(release))


def _deployed(release: Obj) -> Deployed:
    refs = {ref for revision in revisions_in(release) for ref in revision.objects(namespace_of(release))}
    names = {(ref.key, ref.name) for ref in refs}  # A manifest does not say whether its kind has a namespace.
    return Deployed(sorted({ref.namespace for ref in refs}), lambda obj: (Ref.of(obj).key, name_of(obj)) in names)


async def _redirect(change: Change, managed: Obj, release: Obj, reader: Reader) -> Redirect | None:
    return _in_values(Ref.of(release))


MANAGEMENT = Management(_redirect, _hint, _deployed)
