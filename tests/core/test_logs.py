import pytest

from bot.core.logs import lines_about, telling_line

GOROUTINES = "goroutine 7 [select]:\nnet/http.(*Server).Serve(0xc0001, {0x1})\n\t/go/src/net/http/server.go:31 +0x5\n\n"

LOGS = {
    "empty": ("\n \n", ""),
    "nothing grave": ("starting\nlistening on :80\n", "listening on :80"),
    "timestamp": ("2026-01-01T10:00:00.123Z ERROR no licence\nbye", "ERROR no licence"),
    "routine lines after the error": (
        "error: port in use\nINFO closed with 0 failed, no fatal error",
        "error: port in use",
    ),
    "an error that it lived through": ("FATAL lost the lease\n" + "tick\n" * 100 + "bad flag", "bad flag"),
    "json": (
        '{"level":"error","msg":"cannot start","error":"dial tcp: refused"}\n{"level":"info","msg":"no error since"}',
        "cannot start: dial tcp: refused",
    ),
    "json with numeric levels": ('{"level":60,"err":{"message":"EACCES"}}\n{"level":30,"msg":"bye"}', "EACCES"),
    "broken json": ('{"level":"error","msg":"cut', "cut"),
    "logfmt": ('ts=1 level=fatal msg="bad \\"port\\"" err=EINVAL\nts=2 level=info msg=bye', 'bad "port": EINVAL'),
    "klog": ("F0101 10:00:00.1 1 main.go:9] no kubeconfig\nI0101 10:00:00.2 1 main.go:12] flushed", "no kubeconfig"),
    "python": (
        'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    raise Error("fatal")\n'
        "    ^^^^^\nKeyError: 'DB_URL'\nERROR:    Application startup failed. Exiting.",
        "KeyError: 'DB_URL'",
    ),
    "java": (
        'Exception in thread "main" java.lang.IllegalStateException: no context\n\tat a.B.c(B.java:1)\n'
        "Caused by: java.net.UnknownHostException: db\n\tat a.D.e(D.java:2)\n\t... 12 more",
        "Caused by: java.net.UnknownHostException: db",
    ),
    "spring boot": (
        "*******\nAPPLICATION FAILED TO START\n*******\n\nDescription:\n\nPort 80 is in use.\n\nAction:\n\nStop it.",
        "Description: Port 80 is in use.",
    ),
    "go panic above a long dump": (
        "panic: runtime error: index out of range\n[signal SIGSEGV]\n\n" + GOROUTINES * 200 + "exit status 2",
        "panic: runtime error: index out of range",
    ),
    "rust": (
        "thread 'main' panicked at src/main.rs:2:5:\nno config\nnote: run with `RUST_BACKTRACE=1`",
        "thread 'main' panicked at src/main.rs:2:5: no config",
    ),
    "node": (
        "  throw err;\n  ^\nError: Cannot find module 'pg'\n    at load (node:1:2) {\n  code: 'MODULE_NOT_FOUND'\n}\n"
        "Node.js v20.1.0\nnpm error Lifecycle script failed",
        "Error: Cannot find module 'pg'",
    ),
    "help after a bad flag": (
        "flag provided but not defined: -addr\nUsage of /app:\n  -level value\n    \tone of info, error, panic",
        "flag provided but not defined: -addr",
    ),
    "help before the error": (
        "usage: app [-h]\n           [--fatal]\napp: error: unrecognized arguments: -x",
        "app: error: unrecognized arguments: -x",
    ),
    "nothing but usage": ("starting\nUsage: app FILE\n\nOptions:\n  --fail  stop on an error", "Usage: app FILE"),
    "shell trace": ("+ cp a b\ncp: cannot stat 'a'\n+ echo error", "cp: cannot stat 'a'"),
}


@pytest.mark.parametrize(("log", "line"), LOGS.values(), ids=LOGS)
def test_the_telling_line(log, line):
    assert telling_line(log) == line


def test_a_huge_line_is_cut_in_the_middle():
    line = telling_line(f"error: {'x' * 1_000_000} disk full")
    assert len(line) <= 1000
    assert line.startswith("error: ")
    assert line.endswith("disk full")


UID = "0bd09916-97f6-4559-9232-0f1b96369927"
APP = {"metadata": {"name": "web", "namespace": "shop", "uid": UID}}
COMPOSITE = {"metadata": {"name": "web"}}


@pytest.mark.parametrize(
    "line",
    [
        f"reconciled {UID}",
        '{"msg":"failed","request":{"name":"web","namespace":"shop"}}',
        'ERROR\tReconciler error\t{"namespace": "shop", "name": "web"}',
        '{"Request.Namespace":"shop","Request.Name":"web"}',
        "level=error namespace=shop name=web",
        '{"request":"shop/web"}',
        'E0101 "sync failed" app="shop/web"',
    ],
)
def test_a_line_about_the_object_is_shown(line):
    assert lines_about(f"other\n{line}\nother", APP) == [line]


@pytest.mark.parametrize(
    "line",
    [
        '{"name":"web","namespace":"bank"}',
        '{"name":"web","namespace":"shop-eu"}',
        '{"name":"web-2","namespace":"shop"}',
        '{"name":"web admin","namespace":"shop"}',
        '{"name":"web"}',
        '{"hostname":"web","secret_name":"web","namespace":"shop"}',
        '{"name":"web","namespace":"bank","targetNamespace":"shop"}',
        '{"request":"bank/db","error":"cannot pull shop/web"}',
        '{"request":"bank/db","error":"bad {\\"name\\":\\"web\\",\\"namespace\\":\\"shop\\"}"}',
        '{"request":"workshop/web"}',
        "request=shop/web/status",
        "the web of the shop",
        f"reconciled {UID}0",
    ],
)
def test_another_tenants_line_is_not(line):
    assert lines_about(line, APP) == []


def test_a_cluster_scoped_object_is_not_its_namesake_or_a_path():
    own = ['{"name":"web"}', '{"name":"web","namespace":""}', '{"request":"/web"}']
    others = ['{"name":"web","namespace":"bank"}', '{"request":"bank/web"}', '{"path":"/web"}', "GET /web"]
    own, others = ([f"composite/xwebs.example.org {line}" for line in lines] for lines in (own, others))
    assert lines_about("\n".join(own + others), COMPOSITE | {"kind": "XWeb"}) == own


def test_an_object_with_no_name_or_uid_matches_nothing():
    assert lines_about('{"name":"","namespace":""}', {"metadata": {}}) == []


def test_at_cluster_scope_a_namesake_of_another_kind_or_uid_is_not_the_object():
    bucket = {"kind": "Bucket", "metadata": {"name": "payments", "uid": "ours"}}
    ours, *theirs = (
        f'{{"controller": "managed/aws.example/v1, kind={kind}", "request": {{"name":"payments"}}{more}}}'
        for kind, more in (("bucket", ""), ("instance", ""), ("bucketpolicy", ""), ("bucket", ', "uid": "theirs"'))
    )
    assert lines_about("\n".join([ours, *theirs]), bucket) == [ours]
