"""Reading ansible-playbook's output, whole or cut, as JSON or as text."""

import json

import pytest

from bot.redaction.text import redact
from bot.systems.ansible.runs.output import Failure, failures_in

OK = {"changed": False, "failed": False, "msg": "", "rc": 0}


def command_failure(stderr, **more):
    arguments = {"module_args": {"msg": "an argument", "url_password": None, "zone": 1}}
    return {"failed": True, "invocation": arguments, "msg": "non-zero return code", "rc": 1, "stderr": stderr, **more}


def json_log(tasks, stats, indent=4):
    zero = dict.fromkeys(("failures", "ignored", "ok", "rescued", "unreachable"), 0)
    tasks = [{"hosts": hosts, "task": {"id": "1", "name": name}} for name, hosts in tasks.items()]
    plays = [{"play": {"name": "A play"}, "tasks": tasks}]
    document = {"plays": plays, "stats": {host: zero | counts for host, counts in stats.items()}}
    return json.dumps(document, indent=indent, sort_keys=True)


def rollout(indent=4):
    tasks = {
        "Probe": {"a": command_failure("ignored"), "b": command_failure("ignored")},
        "Try": {"a": command_failure("rescued"), "b": OK},
        'Start "api"': {"a": OK, "b": command_failure("unit api not found")},
        "Report": {"a": OK},
    }
    return json_log(tasks, {"a": {"ignored": 1, "rescued": 1}, "b": {"failures": 1, "ignored": 1}}, indent)


START_FAILED = Failure("b", 'Start "api"', "unit api not found")


@pytest.mark.parametrize("indent", [2, 4])
def test_totals_decide_which_results_count(indent):
    assert failures_in("[WARNING]: something\n" + rollout(indent)) == (START_FAILED,)


def test_json_that_redaction_has_been_through():
    assert failures_in(redact(rollout())) == (START_FAILED,)


def test_a_tail_never_blames_the_wrong_task_or_host():
    lines = rollout().splitlines()
    failure, totals = (next(n for n, line in enumerate(lines) if mark in line) for mark in ("unit api", '"stats"'))
    for cut in range(totals + 1):
        expected = START_FAILED if cut < failure else Failure("b")
        assert failures_in("\n".join(lines[cut:])) == (expected,), cut


def test_a_loop_gives_the_item_that_failed():
    items = [OK | {"stderr": "only a warning"}, command_failure("no such user")]
    log = json_log(
        {"Users": {"a": {"failed": True, "msg": "One or more items failed", "results": items}}}, {"a": {"failures": 1}}
    )
    assert failures_in(log) == (Failure("a", "Users", "no such user"),)


def test_an_unreachable_host_is_not_judged_by_an_ignored_failure():
    tasks = {
        "Ping": {"a": {"msg": "Task failed: timed out", "unreachable": True}},
        "Local": {"a": command_failure("x")},
    }
    log = json_log(tasks, {"a": {"unreachable": 1, "ignored": 1}})
    assert failures_in(log) == (Failure("a", "Ping", "timed out", unreachable=True),)


@pytest.mark.parametrize(("more", "error"), [({"stdout": "3 checks failed"}, "3 checks failed"), ({}, "exit code 1")])
def test_a_command_with_no_stderr(more, error):
    log = json_log({"Check": {"a": command_failure("", **more)}}, {"a": {"failures": 1}})
    assert failures_in(log) == (Failure("a", "Check", error),)


TEXT = """
TASK [Probe] ***
failed: [a] (item=x) => {"msg": "non-zero return code", "rc": 1, "stderr": "ignored"}
failed: [a] (item=y) => {"msg": "non-zero return code", "rc": 1, "stderr": "ignored"}
...ignoring

TASK [Try] ***
fatal: [b]: FAILED! => {"changed": false, "msg": "rescued"}

TASK [web : Check [prod] size] ***
[ERROR]: Task failed: Action failed: too small
fatal: [a -> localhost]: FAILED! => {
    "assertion": "size > 1",
    "msg": "too small"
}

RUNNING HANDLER [Reload] ***
fatal: [c]: FAILED! => changed=false
  msg: no such unit

TASK [Tidy] ***
fatal: [a]: FAILED! => {"changed": false, "msg": "ignored"}
...ignoring

PLAY RECAP ***
a                          : ok=3    changed=1    unreachable=0    failed=1    skipped=0    rescued=0    ignored=2
b                          : ok=3    changed=1    unreachable=0    failed=0    skipped=0    rescued=1    ignored=0
c                          : ok=3    changed=1    unreachable=0    failed=1    skipped=0    rescued=0    ignored=0
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_text_output(newline):
    assert failures_in(TEXT.replace("\n", newline)) == (
        Failure("a", "web : Check [prod] size", "too small"),
        Failure("c", "Reload", "changed=false\n  msg: no such unit"),
    )


@pytest.mark.parametrize("log", ["", "{", '"stats": {', "fatal: [", "...ignoring", " " * 20 + '"task": {'])
def test_output_with_no_failure_in_it(log):
    assert failures_in(log) == ()
