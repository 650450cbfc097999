"""How a system describes itself. Its rules load on first use, so that the terminal starts quickly."""

from collections.abc import Awaitable, Callable, Sequence
from enum import IntEnum
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.selectors import Selector

ControllerFinder = Callable[[Obj, Reader], Awaitable[Sequence[Obj]]]

load = cache(resolve_name)
"""What a `module:name` stands for."""


class Nickname(NamedTuple):
    """A word that stands for some objects of a kind, as `kapp` does for kapp's ConfigMaps."""

    word: str
    kind: Kind
    selector: Selector
    spellings: Callable[[str], Sequence[str]]
    """The object names that a typed name may stand for, in the order to try them."""


class Derived(NamedTuple):
    """A kind that no cluster serves. Its objects are put together from others, as a Helm release is."""

    kind: Kind
    find: str
    """`module:function` that takes a Reader, a namespace, a name and `sure`, and gives a Listing. The namespace and
    the name may be empty. With `sure`, marks that anyone could have written do not make an object."""


class ViewRole(NamedTuple):
    """ClusterRoles that a system keeps up to date with the kinds that it defines, for `doctor` to recommend."""

    label: str
    categories: frozenset[str]
    """Of the kinds that they let one read."""


class ToolCommand(NamedTuple):
    """A form of another program's command line that names an object, so that it can be pasted as kubectl's are."""

    program: str
    words: str
    """A pattern for the start of its arguments, less the flags. It may have the groups `kind` and `name`."""
    kind: str = ""
    """As a person would type it."""
    name_flags: tuple[str, ...] = ()
    namespace: str = ""
    """Where the program looks if it is given none."""


class Precedence(IntEnum):
    """Which system is asked first whether it claims an object."""

    BY_KIND = 0
    BY_SHAPE = 1
    """For a system that knows its objects by their fields, which a kind of another's may have too."""
    FALLBACK = 2


class System(NamedTuple):
    name: str
    claims: Callable[[Obj, Kind], bool]
    """Whether this system analyzes the object."""
    analyzer: str
    """`module:function` of its Analyzer."""
    controller: str = ""
    """`module:function` of a ControllerFinder: the Pods whose logs speak of an object. By default, its controller's."""
    kinds: tuple[Kind, ...] = ()
    nicknames: tuple[Nickname, ...] = ()
    derived: tuple[Derived, ...] = ()
    deployers: tuple[Kind, ...] = ()
    """Kinds that usually live in a platform's namespace. A team may ask about one that deploys into its own."""
    platform_namespaces: tuple[str, ...] = ()
    triages: Callable[[Kind], bool] = lambda kind: False
    """Whether triage starts from objects of this kind."""
    speaks_through_owner: Callable[[Obj], bool] = lambda obj: False
    """Whether triage leaves this object of such a kind to its owner, which knows if it still matters."""
    shares: Callable[[Kind], bool] = lambda kind: False
    """For cluster-scoped kinds that `kinds` cannot list: whether this one is shared machinery."""
    belongs_to: Callable[[Obj], Ref | None] = lambda obj: None
    """The object that a cluster-scoped one points back to, other than by `claimRef` or an owner."""
    precedence: Precedence = Precedence.BY_KIND
    lifecycle: str = ""
    """`module:NAME` of its Lifecycle. Without one, its objects' stages are read by convention."""
    management: str = ""
    """`module:NAME` of its Management, if its objects manage others."""
    history: str = ""
    """`module:NAME` of its History. Without one, its objects' past is read by convention."""
    supplier: str = ""
    """`module:function` that is shown a finding with a `lack`, and returns a better one if it should have met that."""
    secret_writer: str = ""
    """`module:NAME` of its SecretWriter, if its objects write Secrets for others to use."""
    inputs: str = ""
    """`module:NAME` of its Inputs, if its objects are made from values or come in versions."""
    pastes: str = ""
    """`module:NAME` of its Pastes, if it knows errors or table rows in pasted text."""
    extract: str = ""
    """`module:NAME` of its Extractor, if its objects can be rendered on a laptop."""
    context_flags: tuple[tuple[str, str], ...] = ()
    """The programs that its fixes run, each with the flag that picks a kubeconfig context."""
    tool_commands: tuple[ToolCommand, ...] = ()
    view_role: ViewRole | None = None
    examples: tuple[str, ...] = ()
    """Questions for the help to show, without the verb."""
