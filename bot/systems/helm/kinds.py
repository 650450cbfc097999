"""The kind that stands for a release."""

from bot.core.ref import Kind

RELEASE = Kind("helm.sh", "v1", "Release", "releases", short_names=("helm",))
