"""What is made of pasted text, short of Slack."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from bot.core.analysis import Analysis
from bot.core.errors import NoAnswer
from bot.core.findings import Finding
from bot.core.ref import Ref
from bot.fixes.plans import edit
from bot.render.formats import formatted
from bot.service.paste.answer import Named
from bot.service.paste.diagnose import diagnose_paste
from bot.service.paste.reading import read_paste
from bot.service.paste.source import Gathered
from tests.support.cases import case_named
from tests.systems.test_crossplane_management import BY_PATCHES, cluster

INSTALL, APP = case_named("carvel/service-account-missing").objects
ONE, OTHER = yaml.safe_dump(INSTALL), yaml.safe_dump(APP)
BOTH = {"apiVersion": "v1", "items": [INSTALL, APP], "kind": "List"}
SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: bar}\n"


async def diagnosed(*pastes):
    gathered = Gathered()
    for text in pastes:
        answer, gathered = await diagnose_paste(read_paste(text), gathered)
    return answer


def prefixed(prefix, text):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}---\n{OTHER}",
        ONE + OTHER,
        f"Note: this is odd. {ONE}and its App:\n```yaml\n{OTHER}```\n- I tried a restart\nThanks: Sam",
        f"me@box:~$ kubectl get pkgi foo -o yaml\n{ONE}❯ k get app foo -oyaml\n{OTHER}me@box:~$ ",
        prefixed("> ", ONE + OTHER),
        prefixed("    ", ONE + OTHER),
        (ONE + OTHER).replace("\n", "\r\n").replace("  ", "\xa0\xa0"),
        (ONE + OTHER).replace("spec:\n", "spec:\n  ...\n  password: ****\n"),
        yaml.safe_dump(BOTH),
        f"see ```{json.dumps(BOTH, indent=4)}``` any idea?",
        f"{json.dumps(INSTALL)} and {json.dumps(APP)}",
    ],
)
def test_objects_are_found_among_prose(text):
    paste = read_paste(text)

    assert [(obj["kind"], "status" in obj) for obj in paste.objects] == [("PackageInstall", True), ("App", True)]
    assert paste.problem == ""


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f'{SECRET}data:\n  x: "cut short', "not valid YAML"),
        ("apiVersion: v1\nkind: Pod\nspec:\n  a: b\n  c: d", "it has no metadata.name"),
        (json.dumps(INSTALL, indent=2)[:300], "not whole"),
        ("apiVersion: v1\nkind: Pod\nmetadata: &a\n  name: x\n  self: *a", "larger than"),
        ("good morning", "nothing to diagnose"),
    ],
)
async def test_what_cannot_be_read_says_why(text, says):
    with pytest.raises(NoAnswer, match=says):
        await diagnosed(text)


SEE_STATUS = "Error (see .status.usefulErrorMessage for details)"
ROWS = {
    "the error is elsewhere": (
        "$ kubectl get pkgi -n bar\n"
        f"NAME   PACKAGE NAME   PACKAGE VERSION   {'DESCRIPTION':70} AGE\n"
        f"ok     ok.corp.dev    1.0.0             {'Reconcile succeeded':70} 5d\n"
        f"foo    foo.corp.dev   1.0.0             Reconcile failed: {SEE_STATUS}   5m\n"
        "any idea why?",
        "PackageInstall foo fails to reconcile",
        "kubectl -n bar get packageinstall.packaging.carvel.dev foo -o yaml",
    ),
    "an empty cell": (
        "NAME   PACKAGE NAME   PACKAGE VERSION   DESCRIPTION                                        AGE\n"
        "foo    foo.corp.dev                     Reconcile failed: Package foo.corp.dev not found   5m",
        "Package foo.corp.dev does not exist",
        "kubectl get packageinstall.packaging.carvel.dev -A --field-selector metadata.name=foo -o yaml",
    ),
    "an App's row alone": (
        'bar  foo  Reconcile failed: Preparing kapp: Getting service account: serviceaccounts "sa" not found  3s  2m',
        "ServiceAccount sa does not exist in namespace bar",
        "kubectl -n bar get app.kappctrl.k14s.io foo -o yaml",
    ),
    "a repository": (
        "NAMESPACE   NAME   AGE   DESCRIPTION\n"
        f"bar         main   4d    Reconcile failed: Fetching resources: {SEE_STATUS}",
        "PackageRepository main fails to fetch its source",
        "kubectl -n bar get packagerepository.packaging.carvel.dev main -o yaml",
    ),
    "pods that lost their alignment": (
        "k get po -n shop\nNAME READY STATUS RESTARTS AGE\nok 1/1 Running 0 3h\nweb-1 0/1 OOMKilled 7 (2m ago) 3h",
        "Pod web-1 runs out of memory",
        "kubectl -n shop get pod web-1 -o yaml",
    ),
    "a Deployment": (
        "NAME   READY   UP-TO-DATE   AVAILABLE   AGE\nweb    0/3     3            0           3h",
        "Deployment web shows READY 0/3",
        "kubectl get deployment -A --field-selector metadata.name=web -o yaml",
    ),
    "a managed resource": (
        "NAME                            SYNCED   READY   EXTERNAL-NAME   AGE\n"
        "bucket.s3.aws.upbound.io/logs   False            logs            20m",
        "Bucket logs shows SYNCED False",
        "kubectl get bucket.s3.aws.upbound.io logs -o yaml",
    ),
    "a claim of unknown kind": (
        "NAME   SYNCED   READY   CONNECTION-SECRET   AGE\ndb     True     False   db-conn             50m",
        "db shows READY False",
        "kubectl get claim -A --field-selector metadata.name=db -o yaml",
    ),
    "any kind with a message": (
        "$ kubectl get widget -n apps\nNAME   AGE   READY   STATUS\n"
        'web    3d    False   Get "https://charts.corp.example/i": x509: certificate signed by unknown authority',
        "certificate of charts.corp.example is not trusted",
        "kubectl -n apps get widget web -o yaml",
    ),
}
ERRORS = {
    "kapp waits": (
        "it says:\nkapp: Error: Timed out waiting after 5s for resources: [deployment/db (apps/v1) namespace: shop]",
        "waiting for Deployment db",
        "kubectl -n shop get deployment db -o yaml",
    ),
    "ytt": (
        "ytt: Error: \n- struct has no .hostname field or method\n    in <toplevel>\n"
        "      config.yml:8 |   domain: #@ data.values.hostname\n\nany ideas?",
        "data.values.hostname",
        "kubectl get pkgi,pkgr,apps.kappctrl.k14s.io -A",
    ),
    "vendir": (
        "vendir: Error: Syncing directory '0':\n  Syncing directory '.' with git contents:\n"
        "    (stderr: fatal: could not read Username for 'https://git.corp.example': No such device or address)",
        "git.corp.example requires a login",
        "kubectl get pkgi,pkgr,apps.kappctrl.k14s.io -A",
    ),
    "a provider": (
        "create failed: operation error S3: CreateBucket, StatusCode: 403, api error AccessDenied: Access Denied",
        "denies permission",
        "kubectl get managed -A",
    ),
    "a function": (
        "cannot compose resources: cannot select Composition: no compatible Compositions found",
        "no Composition matches",
        "kubectl get composite -A",
    ),
    "an error that no rule knows": (
        "kapp: Error: Something entirely new happened\nhas anyone seen this?",
        "Something entirely new happened",
        "kubectl get pkgi,pkgr,apps.kappctrl.k14s.io -A",
    ),
}


@pytest.mark.parametrize("name", ROWS | ERRORS)
async def test_rows_and_errors_get_a_cause_and_a_next_command(name):
    text, says, command = (ROWS | ERRORS)[name]

    answer = await diagnosed(text)

    assert answer.verdict == "failing"
    assert says in answer.cause.summary
    assert "NAMESPACE" not in answer.cause.summary
    assert "?" not in answer.cause.summary
    assert answer.step.command == command


async def test_an_error_beside_a_row_gives_the_cause_and_the_row_gives_the_command():
    (row, _, command), (error, says, _) = ROWS["a repository"], ERRORS["vendir"]

    answer = await diagnosed(f"```{row}``` and in the status: ```{error}```")

    assert says in answer.cause.summary
    assert answer.step.command == command


async def test_a_healthy_row_is_healthy():
    answer = await diagnosed("NAME   READY   STATUS    RESTARTS   AGE\nweb    1/1     Running   0          3h")

    assert (answer.verdict, answer.cause) == ("healthy", None)


def table(command, *lines):
    rows = ("".join(cell.ljust(24) for cell in line.split("|")) for line in lines)
    return "\n".join([f"$ kubectl get {command} -n bar", *rows])


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (table("app", "NAME|DESCRIPTION|SINCE-DEPLOY|AGE", "foo|Reconcile succeeded|3s|1h"), "unknown"),
        (table("pkgr", "NAME|AGE|DESCRIPTION", "foo|1h|Reconcile succeeded"), "healthy"),
        (table("pkgr", "NAME|AGE|DESCRIPTION", "foo|1h|Deleting"), "progressing"),
        (table("pkgr", "NAME|AGE|DESCRIPTION", "foo|1h|Canceled/paused"), "paused"),
        (table("jobs", "NAME|STATUS|COMPLETIONS|AGE", "foo|Failed|0/1|1h"), "failing"),
        (table("jobs", "NAME|STATUS|COMPLETIONS|AGE", "foo|Running|0/1|1h"), "progressing"),
        (table("sts", "NAME|READY|AGE", "foo|0/3|20s"), "progressing"),
        (table("sts", "NAME|READY|AGE", "foo|0/3|3h"), "failing"),
        (table("pvc", "NAME|STATUS|VOLUME|CAPACITY|AGE", "foo|Pending|||3h"), "failing"),
        (table("bucket", "NAME|SYNCED|READY|AGE", "foo|True||3h"), "unknown"),
        (table("bucket", "NAME|SYNCED|READY|AGE", "foo|True|False|20s"), "progressing"),
        (table("bucket", "NAME|SYNCED|READY|AGE", "foo|False|False|20s"), "failing"),
        (table("ks", "NAME|SUSPENDED|READY", "foo|True|True"), "paused"),
        (table("app", "NAME|SYNC STATUS|HEALTH STATUS", "foo|Unknown|Healthy"), "unknown"),
        (table("db", "NAME|STATUS", "foo|Zork"), "unknown"),
    ],
)
async def test_a_row_is_judged_by_what_it_says(text, verdict):
    answer = await diagnosed(text)

    assert (answer.verdict, answer.diagnosis) == (verdict, None)


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ('secrets "db" not found', "generic.reference-missing"),
        ("cannot select Composition: no compatible Compositions found", "crossplane.no-matching-composition"),
        ("dial tcp: lookup db.corp.example: no such host", "network.dns"),
        ("the disk is sad", "paste.row"),
    ],
)
async def test_a_message_in_any_row_meets_every_systems_signatures(message, rule):
    answer = await diagnosed(table("db", "NAME|READY|MESSAGE", f"foo|False|{message}"))

    assert (answer.verdict, answer.cause.rule) == ("failing", rule)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            ONE + OTHER,
            [Named("foo", "bar", "PackageInstall", "packaging.carvel.dev", "packageinstall.packaging.carvel.dev")],
        ),
        (ROWS["a Deployment"][0], [Named("web", None, "Deployment", "apps", "deployment")]),
        (ROWS["a claim of unknown kind"][0], [Named("db", None, resource="claim")]),
        (ROWS["any kind with a message"][0], [Named("web", "apps", "widget", None, "widget")]),
        (ERRORS["kapp waits"][0], [Named("db", "shop", "deployment", "apps", "deployment")]),
        (ERRORS["ytt"][0], []),
    ],
)
async def test_a_paste_names_objects_only_as_far_as_its_text_does(text, named):
    assert list((await diagnosed(text)).named) == named


async def test_an_error_that_names_no_object_is_pinned_on_none():
    answer = await diagnosed("Preparing kapp: Expected service account or cluster specified")

    assert answer.cause.rule == "carvel.identity-missing"
    assert [fix.command for fix in answer.cause.fixes] == [""]
    assert "KIND" not in formatted(answer, "text")
    assert "NAME" not in formatted(answer, "text")


async def test_a_fix_goes_to_the_manager_that_was_pasted_with_its_object(monkeypatch):
    async def scale_up(obj, reader):
        fix = edit(ref := Ref.of(obj), "Change it", {"spec": {"replicas": 2}})
        return Analysis(findings=[Finding("rule", ref, "It fails.", fixes=[fix])] if ref.kind == "Deployment" else [])

    monkeypatch.setattr("bot.service.paste.source.analyze", scale_up)

    answer = await diagnosed(yaml.safe_dump_all(cluster(BY_PATCHES)))

    assert "spec.copies of App shop" in answer.cause.fixes[0].text


async def test_an_object_pasted_again_replaces_all_that_came_before():
    mended = INSTALL | {"status": {"conditions": [{"type": "ReconcileSucceeded", "status": "True"}]}}

    answer = await diagnosed(ONE + OTHER, yaml.safe_dump(mended))

    assert (answer.verdict, answer.cause) == ("unknown", None)  # Its App is unread.


async def test_a_command_whose_answer_was_not_found_is_not_asked_for_again():
    first = await diagnosed(ONE)
    second = await diagnosed(ONE, 'Error from server (NotFound): serviceaccounts "foo-sa" not found')

    assert second.cause.summary == first.cause.summary
    assert second.step != first.step


@pytest.mark.parametrize(
    "text",
    [
        SECRET,
        "$ kubectl get secrets -n bar\nNAME   READY   AGE\ndb     False   3h",
        "NAME        READY   AGE\nsecret/db   False   3h",
        "kapp: Error: waiting on reconcile secret/db (v1) namespace: bar: Finished unsuccessfully",
        ONE.replace(
            'Preparing kapp: Getting service account: serviceaccounts "', 'Preparing template values: secrets "'
        ),
    ],
)
async def test_the_next_command_never_reads_a_secret(text):
    assert "secret" not in (await diagnosed(text)).step.command


async def test_a_huge_paste_says_how_much_of_it_was_read():
    answer = await diagnosed("".join(f"web-{number}  0/1  Error  0  3m\n" for number in range(400)))

    assert "Only 300 of the" in formatted(answer, "text")
    assert "296 more are not healthy" in formatted(answer, "text")


@pytest.mark.parametrize(
    "text",
    [
        f"{SECRET}data: {{anything: aHVudGVyMg==}}",
        f"{SECRET}stringData: {{values.yml: 'replicas: 2'}}",
        "password: hunter2",
        "  - name: DB_PASSWORD\n    value: correcthorse",
        "url: https://ci:s3cr3t-pw@git.corp.example/x.git",
        "Authorization: Bearer 9f8a7c6d5e4b3a2f1e0d",
        "clientSecret: 9f8a7c6d5e4b3a2f",
        "my token is ghp_" + "aB3" * 12,
        "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQ",
        "Given data value is not declared in schema\n  3 |   pasword: Tr0ub4dor-77x",
    ],
)
def test_a_credential_is_noticed(text):
    assert read_paste(text).credentials


@pytest.mark.parametrize(
    "text",
    [
        ONE,
        f"{SECRET}data: {{password: REDACTED, token: '', ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCg==}}",
        f"{SECRET}data: {{.dockerconfigjson: eyJhdXRocyI6e319}}",
        "caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUM=",
        "password: xxxxxxxx\ntoken: <redacted>\napiKey: ${API_KEY}\npassword: changeme",
        "secretName: web-tls\nsecret: db-login-x7k2p\nclientSecret: oidc-client\ncredentials: InjectedIdentity",
        "token: failed to refresh cached credentials\npassword: authentication failed",
        "image: registry.corp.example:5000/web@sha256:9f8a7c6d\nurl: ssh://git@git.corp.example/x.git",
        "One or more data values were invalid\n  2 | domain: shop-7.corp.example",
        "ssh: no key found, expected -----BEGIN RSA PRIVATE KEY-----",
    ],
)
def test_what_only_looks_like_one_is_not(text):
    assert read_paste(text).credentials == ()


PIECES = [*ONE.splitlines(), *"\n".join(text for text, _, _ in (ROWS | ERRORS).values()).splitlines(), "```", "---"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=20), max_size=25))
async def test_any_mixture_gets_an_answer_or_a_reason(lines):
    try:
        answer = await diagnosed("\n".join(lines))
    except NoAnswer as error:
        assert error.message
    else:
        assert answer.step.command in formatted(answer, "text")


def database(name, ready="True", **metadata):
    condition = {"type": "Ready", "status": ready} | ({"message": "disk full"} if ready == "False" else {})
    head = {"apiVersion": "db.example/v1", "kind": "Database"}
    return head | {"metadata": {"name": name, "namespace": "bar"} | metadata, "status": {"conditions": [condition]}}


def list_of(*items):
    return {"apiVersion": "v1", "items": list(items), "kind": "List"}


def pods(count, *more):
    rows = [f"web-{n:<6}1/1     Running            0          5d" for n in range(count)]
    return "\n".join(["NAME      READY   STATUS             RESTARTS   AGE", *rows, *more])


WELL = [database(f"db-{n}") for n in range(301)]
CRASHING = "web-x     0/1     CrashLoopBackOff   9          5d"
DEPLOYMENTS = "NAME    READY   UP-TO-DATE   AVAILABLE   AGE\nweb     1/1     1            1           5d\n"


@pytest.mark.parametrize(
    "text",
    [
        pods(300, CRASHING),
        pods(3000, CRASHING),
        yaml.safe_dump(list_of(*WELL, database("web-x", "False"))),
        yaml.safe_dump(list_of(WELL[0], database("web-x", "False"), WELL[1]))[:-30],
        json.dumps(list_of(WELL[0], database("web-x", "False"), WELL[1]), indent=2)[:-60],
        f"{DEPLOYMENTS}Warning: this is slow\nweb-x   0/1     1            0           5d",
        yaml.safe_dump_all([database("web-x", "False", resourceVersion="10"), database("web-x", resourceVersion="9")]),
    ],
    ids=["301 rows", "3001 rows", "302 objects", "cut YAML", "cut JSON", "interrupted table", "older copy last"],
)
async def test_the_one_that_is_unwell_is_found(text):
    answer = await diagnosed(text)

    assert answer.named[0].name == "web-x"
    assert answer.verdict != "healthy"


@pytest.mark.parametrize(
    "pastes",
    [
        [pods(301)],
        [pods(2, "web-x 0/1")],
        [yaml.safe_dump(WELL[0]) + "---\napiVersion: v1\nkind: Pod"],
        [yaml.safe_dump(WELL[0]) + "---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: [a\n"],
        [json.dumps(list_of(*WELL[:2]), indent=2)[:-60]],
        [f"```{yaml.safe_dump(WELL[0])}```" + "```a```" * 200],
        [yaml.safe_dump(list_of(*WELL)), yaml.safe_dump(database("another"))],
    ],
    ids=["too many", "cut row", "cut early", "broken", "cut JSON", "too many parts", "an earlier paste"],
)
async def test_a_paste_that_was_not_read_whole_is_not_healthy(pastes):
    text = formatted(await diagnosed(*pastes), "text")

    assert text.startswith("? The paste could not be judged")
    assert "Not read" in text


@pytest.mark.parametrize(
    ("words", "namespace"),
    [
        ("$ kubectl -n shop apply -f web.yaml", "shop"),
        ("why is this down in namespace shop?", "shop"),
        ("deploy web -n shop", "shop"),
        ("command: tail -n 5", "default"),
        ("$ kubectl get deploy -n shop\n$ kubectl get deploy -n lab", "default"),
    ],
)
async def test_a_manifest_is_in_the_namespace_that_the_paste_names(words, namespace):
    answer = await diagnosed(f"{words}\n```apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n```")
    assert answer.diagnosis.target.namespace == namespace
