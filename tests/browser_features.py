"""What the oldest browsers that we support lack, by MDN's compatibility data."""

import json
from functools import cache

from browsers import node_file

# The releases of December 2023.
OLDEST = {"chrome": (120,), "firefox": (121,), "safari": (17, 2)}


@cache
def features():
    return json.loads(node_file("@mdn/browser-compat-data/data.json").read_text("utf-8"))


def _added(statements):
    """The first release that has the feature under its own name, if any has."""
    releases = [
        tuple(map(int, added.lstrip("≤").split(".")))
        for each in (statements if isinstance(statements, list) else [statements])
        if not each.keys() & {"flags", "prefix", "alternative_name"}
        if (added := each["version_added"]) not in (False, "preview")
    ]
    return min(releases, default=None)


def is_too_new(feature):
    support = feature.get("__compat", {}).get("support")
    return bool(support) and any(
        (_added(support[name]) or (999,)) > oldest for name, oldest in OLDEST.items()
    )


def too_new(group):
    return {name for name, feature in group.items() if name != "__compat" and is_too_new(feature)}


@cache
def script_that_removes_new_features():
    owners = features()["javascript"]["builtins"] | features()["api"]
    paths = [[name] for name in too_new(owners)] + [
        [name, member.removesuffix("_static")] for name, owner in owners.items() for member in too_new(owner)
    ]
    paths += [["Iterator", member] for member in owners["Iterator"]]
    return f"""{{
        const names = Object.getOwnPropertyNames(window);
        const all = Object.fromEntries(names.map((name) => [name, window[name]]));
        for (const [name, member] of {json.dumps(paths)}) {{
            const owners = member ? [all[name], all[name]?.prototype, name === "Window" && window] : [window];
            for (const owner of owners) Reflect.deleteProperty(Object(owner), member ?? name);
        }}
    }}"""
