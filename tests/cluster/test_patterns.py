"""Namespace patterns: what they match, which can never match, and when one list holds another."""

import pytest

from bot.cluster.patterns import checked, contains, matches


@pytest.mark.parametrize("patterns", ["* !payroll !team-*", "!team-* !payroll *"])
def test_an_exclusion_wins_wherever_it_stands(patterns):
    names = ("payroll", "payroll-2", "team-a", "shop")

    assert [name for name in names if matches(name, tuple(patterns.split()))] == ["payroll-2", "shop"]


@pytest.mark.parametrize(
    "pattern", ["!", "!!a", "a!b", "-a", "a-", "*-", "!-*", "a[", "a]", "[]", "[z-a]", "[!a-z0-9]", "a" * 64, "?" * 64]
)
def test_a_pattern_that_can_match_nothing_is_refused(pattern):
    with pytest.raises(ValueError, match="can match no namespace"):
        checked(("*", pattern))


@pytest.mark.parametrize("patterns", ["!a", "a !a", "* !*", "* !?*", "b team-a !team-*", "a* !a !a?*", "a-* !a-?*"])
def test_a_list_that_cancels_itself_is_refused(patterns):
    with pytest.raises(ValueError, match="leave no"):
        checked(tuple(patterns.split()))


@pytest.mark.parametrize("patterns", ["", "a" * 63, "*-*", "[!a]", "a[-]b", "a-* !b", "* !*-prod !?", "*a" + "?" * 40])
def test_a_list_that_can_match_is_taken(patterns):
    assert checked(tuple(patterns.split())) == tuple(patterns.split())


@pytest.mark.parametrize(
    ("wide", "narrow", "holds"),
    [
        ("* !payroll", "*", False),
        ("* !payroll", "pay*", False),
        ("* !payroll", "payroll", False),
        ("* !payroll", "team-* shop", True),
        ("* !payroll", "* !pay*", True),
        ("* !pay*", "* !payroll", False),
        ("* !*-prod", "team-*", False),
        ("*", "* !payroll", True),
        ("*-dev", "team-?-dev", True),
    ],
)
def test_one_list_contains_another(wide, narrow, holds):
    assert contains(tuple(wide.split()), tuple(narrow.split())) is holds
