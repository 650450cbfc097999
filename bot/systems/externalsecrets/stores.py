"""A store: whether it can log in, and whether an ExternalSecret may use it."""

from dataclasses import replace

from bot.causes.cause import already_fixed
from bot.causes.credentials import key_references, unmet
from bot.causes.missing import creation_fix, reported_absent
from bot.causes.nearby import elsewhere, misplaced
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.fieldpath import value_at
from bot.core.findings import Evidence, Finding, Verdict, about
from bot.core.kinds import NAMESPACE
from bot.core.objects import Obj, condition_of, labels_of, map_at, maps_at, namespace_of, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import listed
from bot.fixes.plans import appending, ask_for, edit, nested, nudge, wait_until
from bot.systems.externalsecrets.errors import Attempt, error_of, explained
from bot.systems.externalsecrets.kinds import CLUSTER_STORE, STORE
from bot.systems.externalsecrets.lifecycle import LIFECYCLE


def stores_of(obj: Obj) -> dict[str, Ref]:
    """By the path of the reference."""
    entries = (f"spec.{key}[{n}]" for key in ("data", "dataFrom") for n in range(len(maps_at(obj, f"spec.{key}"))))
    found = {}
    for path in ("spec.secretStoreRef", *(f"{entry}.sourceRef.storeRef" for entry in entries)):
        if name := text_at(stated := value_at(obj, path), "name"):
            kind = CLUSTER_STORE if text_at(stated, "kind") == CLUSTER_STORE.kind else STORE
            found[path] = kind.ref(name, namespace_of(obj))
    return found


async def analyze_store(store: Obj, reader: Reader) -> Analysis:
    ref, ready = Ref.of(store), condition_of(store, "Ready")
    if not ready.status:
        return Analysis(findings=await _unwatched(store, reader))
    if ready.true:
        return Analysis()
    if not ready.false:
        return Analysis(Verdict.PROGRESSING, ready.reason)
    error, view = await error_of(store, reader), reader if ref.namespace else reader.serving(store)
    needs = [need for need in key_references(store, "spec.provider", "") if need.ref.namespace]
    if found := await unmet(store, needs, error.message, view, f"{ref.brief} cannot log in"):
        analysis = Analysis(findings=[found.extended(evidence=[error.evidence])])
    elif (absent := reported_absent(error.message, "")) and any(need.ref.name == absent.name for need in needs):
        analysis = already_fixed(f"{absent.brief} now exists").analysis(ref, "", error.evidence)
    else:
        analysis = await explained(error, Attempt(store, store), f"{ref.brief} is not ready", reader)
    analysis.note, analysis.retries = ready.reason, [nudge(ref, reader.now, "force-sync"), wait_until(ref, "Ready")]
    return analysis


async def _unwatched(store: Obj, reader: Reader) -> list[Finding]:
    wanted = text_at(store, "spec.controller")
    running = (await LIFECYCLE.controller(store, reader)).flag("controller-class") if wanted else None
    if running is None or (running or "default") == wanted:
        return []
    says = f"is for the controller class {wanted}, which no operator runs, so it and its ExternalSecrets are ignored"
    fix = edit(Ref.of(store), "Remove spec.controller", nested("spec.controller", None), Risk.SAFE)
    return [about(store, "externalsecrets.class-unserved", says, [Evidence.at(store, "spec.controller")], fix)]


async def store_fault(obj: Obj, path: str, wanted: Ref, error: str, reader: Reader) -> Finding | None:
    """What is wrong between an ExternalSecret and its store, of which the store's own status shows nothing."""
    read, effect = await reader.get(wanted), f"{Ref.of(obj).brief} cannot sync"
    if read.absent:
        sibling = STORE if wanted.key == CLUSTER_STORE.key else CLUSTER_STORE
        return await misplaced(reader, "externalsecrets.store-missing", wanted, sibling, obj, path, effect)
    if read.obj is None or not error:
        return None
    if wanted.key == STORE.key:
        return await _lost_login(obj, read.obj, error, reader) if condition_of(read.obj, "Ready").true else None
    return await _excluded(obj, read.obj, error, reader) or await _lost_login(obj, read.obj, error, reader)


async def _lost_login(obj: Obj, store: Obj, error: str, reader: Reader) -> Finding | None:
    """A cluster store whose reference gives no namespace looks in each ExternalSecret's, and says Ready unchecked."""
    ref, home = Ref.of(store), namespace_of(obj)
    needs = [need for need in key_references(store, "spec.provider", home) if need.ref.namespace == home]
    found = await unmet(store, needs, error, reader, f"{ref.brief} cannot log in")
    need = next((need for need in needs if found and need.ref == found.object), None)
    if not (found and need) or ref.namespace or value_at(store, field := f"{need.path[:-4]}namespace"):
        return found
    if found.lack and found.lack.key:
        return found
    summary = (
        f"{ref.brief} names {need.ref.brief} without a namespace, so it looks in that of each ExternalSecret, "
        f"and it does not exist in {home}."
    )
    blank = Input.among("NAMESPACE", f"The namespace of {need.ref.brief}", await elsewhere(need.ref, reader))
    warning = "Every namespace that may use the store then logs in with it."
    fix = ask_for(ref, f"Give the namespace of {need.ref.brief}", field, blank, Risk.GRANTS_ACCESS, warning)
    fixes = [fix, creation_fix(need.ref, [need.key] * bool(need.key))]
    return replace(found, object=ref, summary=summary, fixes=fixes)


async def _excluded(obj: Obj, store: Obj, error: str, reader: Reader) -> Finding | None:
    conditions, home, ref = maps_at(store, "spec.conditions"), NAMESPACE.ref(namespace_of(obj)), Ref.of(store)
    selectors = [Selector.parse(one["namespaceSelector"]) for one in conditions if map_at(one, "namespaceSelector")]
    labels = labels_of((await reader.get(home, optional=True)).obj or {})
    is_named = any(home.name in texts_at(one, "namespaces") for one in conditions)
    if "not allowed from namespace" not in error or not conditions or is_named:
        return None
    if any(selector.requirements and selector.matches(labels) for selector in selectors):
        return None
    admits = f"only namespaces with the label {selectors[0]}" if selectors else "only the namespaces that it lists"
    summary = f"{ref.brief} admits {admits}, and not {home.name}, so {Ref.of(obj).brief} cannot sync."
    intent = f"Have its owners add namespace {home.name} to spec.conditions"
    body = appending(store, "spec.conditions", {"namespaces": [home.name]})
    fix = edit(ref, intent, body, Risk.GRANTS_ACCESS, warning="That namespace can then read all that the store can.")
    evidence = [Evidence.at(store, "spec.conditions", listed(map(str, selectors)) or f"do not name {home.name}")]
    return Finding("externalsecrets.namespace-excluded", ref, summary, evidence, [fix], key=f"{ref} {home.name}")
