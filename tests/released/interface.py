"""Lists what a program may rely on: each public name with its parameters, and each flag.

To pin a release, run this file with that release installed, and keep what it prints.
"""

import contextlib
import enum
import inspect
import io
import json
import pkgutil
import re
from importlib import import_module

import duelstation
from duelstation.cli import main

ENUM = "enum"  # whose parameters are Python's own, and change with it


def parameters(function):
    """Like ["path", "size=", "*strict="]: `=` has a default, and `*` is keyword-only."""
    if isinstance(function, enum.EnumType):
        return ENUM
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        ("*" if one.kind is one.KEYWORD_ONLY else "")
        + one.name
        + ("" if one.default is one.empty else "=")
        for one in found
    ]


def members(cls):
    for owner in reversed(cls.__mro__):
        if owner.__module__.startswith("duelstation"):
            yield from dict.fromkeys(re.findall(r"self\.([a-z]\w*)", source_of(owner))).items()
            yield from dict.fromkeys(inspect.get_annotations(owner)).items()
            for name in vars(owner):
                if not name.startswith("_"):
                    yield name, parameters(getattr(cls, name))


def source_of(thing):
    try:
        return inspect.getsource(thing)
    except (OSError, TypeError):
        return ""


def offered_names(module):
    defined = re.findall(r"^(?:def |class )?([A-Za-z]\w*)(?:\(|:| =|,)", source_of(module), re.M)
    defined += re.findall(r"import (\w+) as \1$", source_of(module), re.M)
    return [name for name in getattr(module, "__all__", defined) if hasattr(module, name)]


def names():
    found = {}
    for info in pkgutil.walk_packages(duelstation.__path__, "duelstation."):
        if "._" in info.name:
            continue
        module = import_module(info.name)
        for name in offered_names(module):
            value, path = getattr(module, name), f"{info.name}.{name}"
            is_ours = getattr(value, "__module__", "").startswith("duelstation")
            found[path] = parameters(value) if is_ours else None
            if is_ours and inspect.isclass(value):
                found |= {f"{path}.{member}": given for member, given in members(value)}
    return found


def flags(*command):
    """Like "roster import --json", for this command and those under it."""
    with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
        main([*command, "--help"])
    found = [" ".join([*command, flag]) for flag in re.findall(r"--[a-z-]+", text.getvalue())]
    for word in re.findall(r"^    ([a-z]+)(?: |$)", text.getvalue(), re.M):
        found += flags(*command, word)
    return found


def interface():
    return names() | dict.fromkeys(flags())


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(given)}" for name, given in interface().items()]
    print("{", ",\n".join(lines), "}", sep="\n")
