"""Under the default chart's rules, a team gets the fix that an administrator does, or hears what was unread."""

import pytest

from bot.systems import known_kinds
from tests.support.cases import ask, case_named, channel_scope
from tests.support.chart import install
from tests.support.loading import install_kinds, loaded


@pytest.fixture(scope="module")
def token(api_server):
    install_kinds(api_server, [kind for kind in known_kinds() if kind.group.endswith(("carvel.dev", "k14s.io"))])
    return install(api_server).token


@pytest.mark.parametrize(
    ("name", "is_as_good"),
    [
        ("carvel/service-account-missing", True),
        ("carvel/package-misspelt", True),
        ("carvel/version-unmet", True),
        ("carvel/value-misspelt", True),
        ("carvel/deletion-without-account", True),
        ("carvel/timeout-explained", True),
        ("carvel/nested-install", True),
        ("causes/rbac-several", True),
        ("causes/ssh-key-rejected", True),
        ("carvel/values-secret-misspelt", False),
    ],
)
async def test_the_fix_is_as_good_or_says_what_it_could_not_see(name, is_as_good, api_server, connect, token):
    case = case_named(name)
    with loaded(api_server, case.objects):
        whole = await ask(await connect(), case.ask)
        team = await ask(await connect(token), case.ask, channel_scope(case.command.namespace))

    assert team.cause.identity == whole.cause.identity
    assert (team.cause.fixes[0].command == whole.cause.fixes[0].command) == is_as_good, team.cause.fixes[0]
    assert is_as_good or any("Secret" in gap.what for gap in team.unchecked)
