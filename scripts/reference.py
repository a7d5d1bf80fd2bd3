"""Writes docs/reference/ from the job's schema, the Typer app, the OpenAPI document and the chart. Run `make format`.

The words are the source's own: a field's docstring, an option's help, a route's docstring, a value's comment.
A description that ends with "The default is X." gives the default, where the schema's would mislead.
What no group below names is listed under "Other".
"""

import inspect
import json
import re
import textwrap
from enum import Enum
from itertools import pairwise, takewhile
from pathlib import Path

from ruamel.yaml import YAML
from typer.main import get_command

from oarlock.cli.main import app
from oarlock.spec import sweep_checks
from oarlock.spec.fields import kinds
from oarlock.spec.fields.model import BUILT_IN
from oarlock.spec.schema import spec_schema
from oarlock.wire.job import API_PREFIX
from oarlock_platform.web.app import api_document

ROOT = Path(__file__).resolve().parent.parent

FIELD_GROUPS = {
    "The job": "name project labels",
    "The model": "task taskArgs model lora initFrom evaluateOnly",
    "The data": "dataset augment",
    "Your own code": "command launch code env secrets image",
    "Training": "epochs steps batchSize optimizer schedule labelSmoothing seed",
    "Checkpoints and evaluation": "checkpoint evaluate earlyStop",
    "GPUs and nodes": "gpus ranks nodes minNodes resources nodeSelector tolerations",
    "Speed and memory": "precision compile microBatchSize recompute shard syncInterval sync",
    "The queue": "priority preemptible suspend",
    "Faults and time limits": "maxRestarts stallTimeout timeout gracePeriod",
    "Sweeps": "sweep",
}
COMMAND_GROUPS = {
    "Getting started": "demo up doctor",
    "Starting a job": "run submit validate schema",
    "Watching a job": "list status watch logs metrics answers stacks",
    "Stopping and resuming": "suspend resume rerun cancel delete",
    "Using a model": "checkpoints download evaluate analysis predictions predict export",
    "Datasets": "dataset",
    "Your account": "login logout projects token",
    "The cluster and its storage": "nodes usage prune",
    "Administration": "admin",
}
ROUTE_GROUPS = {  # by tag
    "Jobs": "jobs",
    "Metrics, logs and events": "records",
    "Checkpoints, datasets and code": "files",
    "Evaluations": "evaluations",
    "Sweeps": "sweeps",
    "Tokens and logins": "auth",
    "Users and projects": "team",
    "Usage and pruning": "storage",
    "The cluster and the platform": "nodes doctor platform",
}
VALUE_GROUPS = {
    "Images": "images",
    "The database": "database",
    "Storage": "storage",
    "Reaching the platform": "publicUrl service ingress",
    "Signing in": "auth sso",
    "Jobs": "trainer customResource projectNamespaces",
    "The queue": "queue",
    "Monitoring": "metrics webhooks usage",
    "The chart's own pods": "api operator nodeSelector tolerations",
    "Security": "networkPolicies privateCa assignedUserIds",
}
INTERNAL_ROUTES = tuple(f"{API_PREFIX}/{start}" for start in ("operator/", "reports", "pods/"))
TYPES = {"string": "text", "object": "mapping", "array": "list"}
UNDESCRIBED = "This has no description."  # a test looks for it
NO_REAL_LIMIT = 10**9


def wrapped(text, first="", rest=""):
    """No line breaks inside a code span."""
    text = re.sub("`.*?`", lambda span: span[0].replace(" ", "\0"), " ".join(text.split()))
    options = {"break_long_words": False, "break_on_hyphens": False}
    return textwrap.fill(text, 120, initial_indent=first, subsequent_indent=rest, **options).replace("\0", " ")


def paragraphs(text):
    return [wrapped(part) for part in inspect.cleandoc(described(text and text.strip())).split("\n\n")]


def either(words, last="or"):
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def literal(value):
    value = value.value if isinstance(value, Enum) else value
    return f"`{value if isinstance(value, str | Path) else json.dumps(value).replace(chr(34), '')}`"


def described(text):
    return text if (text or "").endswith(".") else UNDESCRIBED


def entry(name, description, *facts, default=None, depth=0):
    description, _, told = " ".join(described(description).split()).partition(" The default is ")
    shown = told or ("" if default in (None, "", [], {}) else f"{literal(default)}.")
    about, margin = "; ".join(filter(None, facts)), "  " * depth
    text = f"**`{name}`**{f' ({about})' * bool(about)}. {description}{f' Default: {shown}' * bool(shown)}"
    return wrapped(text, f"{margin}- ", f"{margin}  ")


def grouped(groups, items):
    """The blocks of each `(key, blocks)`, under its group's heading and in that group's order."""
    known = " ".join(groups.values()).split()
    others = " ".join(dict.fromkeys(key for key, _ in items if key not in known))
    blocks, links = [], []
    for title, keys in (groups | {"Other": others}).items():
        if found := [block for wanted in keys.split() for key, own in items if key == wanted for block in own]:
            blocks += [f"## {title}", *found]
            links.append(f"- [{title}](#{re.sub(r'[^a-z -]', '', title.lower()).replace(' ', '-')})")
    return [*links, *blocks]


def forms(schema, root):
    """Each way to write a value, with references followed. Null is no way of its own."""
    if "$ref" in schema:
        target = root
        for key in schema["$ref"].split("/")[1:]:
            target = target[key]
        return forms(target, root)
    if "anyOf" in schema:
        return [form for choice in schema["anyOf"] for form in forms(choice, root)]
    types = schema["type"] if isinstance(schema.get("type"), list) else [schema.get("type")]
    return [schema | {"type": kind} for kind in types if kind != "null"]


def bounds(form):
    words = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "up to", "exclusiveMaximum": "below"}
    found = [f"{word} {form[key]:,.10g}" for key, word in words.items() if abs(form.get(key, 1e99)) < NO_REAL_LIMIT]
    return re.sub(r"^(from \S+) and up to", r"\1 to", " and ".join(found))


def type_of(schema, root):
    names = []
    for form in forms(schema, root):
        if choices := form.get("enum") or ("const" in form and [form["const"]]):
            names += [literal(choice) for choice in choices if choice != ""]
        elif form["type"] == "array":
            items = type_of(form.get("items", {}), root).replace("mapping", "mappings")
            items = re.sub(r"^(integer|number)", r"\1s", items)
            most = f" up to {form['maxItems']:,}" if "maxItems" in form and "mapping" in items else ""
            names.append(f"list of{most} {items}" if items else "list")
        elif form["type"] in ("integer", "number"):
            names.append(f"{form['type']} {bounds(form)}".strip())
        elif form["type"]:
            names.append("time" if form.get("format") == "date-time" else TYPES.get(form["type"], form["type"]))
    if {"text", "number", "boolean"} <= set(names):  # the other two are read as text
        return "text"
    return either(sorted(dict.fromkeys(names), key=lambda name: name.startswith("list"))) if names else ""


def inner_section(schema, root):
    """The mapping whose fields a value has, with what leads to them: `.`, `[].` for a list, `.KEY.` for any key."""
    for form in forms(schema, root):
        if "properties" in form:
            return ".", form
        for step, key in (("[]", "items"), (".KEY", "additionalProperties")):
            if isinstance(form.get(key), dict) and (found := inner_section(form[key], root)):
                return step + found[0], found[1]
    return None


def fields(section, root, notes, prefix="", depth=0):
    """Each field of a mapping, with the entries for it and for the fields inside it."""
    for name, field in section.get("properties", {}).items():
        path, inner = prefix + name, inner_section(field, root)
        facts = notes.get(path), type_of(field, root), "required" * (name in section.get("required", ()))
        default = None if inner else field.get("default")
        entries = [entry(path, field.get("description"), *facts, default=default, depth=depth)]
        if inner:
            entries += flat(fields(inner[1], root, notes, path + inner[0], depth + 1))
        yield name, entries


def flat(items):
    return [block for _, blocks in items for block in blocks]


def job_file():
    schema = spec_schema()
    notes = dict.fromkeys(map(kinds.as_written, kinds.inapplicable(kinds.JobKind.SCRIPT, "")), "not for scripts")
    notes |= dict.fromkeys(sweep_checks.OF_SCRIPTS.values(), "for a script, only with `sweep`")
    found = list(fields(schema, schema, notes))
    for name, arguments in BUILT_IN.items():
        own = arguments.model_json_schema()
        entries = flat(fields(own, own, {}, "model.args."))
        found.append(("arguments", [f"### `{name}`", *(entries or ["This model takes no arguments."])]))
    intro = """These are all the fields of a job file. [The job file](../job-file.md) explains how to write one.
        A dotted name is a field inside a mapping: `optimizer.lr` is written `optimizer: {lr: 0.05}`.
        A field with no default is unset unless you give it. A script is a job that has a `command`."""
    return "Job file fields", intro, grouped(FIELD_GROUPS | {"Arguments of the built-in models": "arguments"}, found)


def placeholder(parameter):
    kind = parameter.type_descriptor.annotation
    choices = [item.value for item in kind] if isinstance(kind, type(Enum)) else getattr(kind, "__args__", ())
    if parameter.metavar or not all(isinstance(choice, str) for choice in choices or [None]):
        name = parameter.name.upper()
        return parameter.metavar or (name if parameter.required else f"[{name}]")
    return "|".join(choices)


def command_blocks(path, command):
    if hasattr(command, "commands"):
        return [block for word, inner in command.commands.items() for block in command_blocks(f"{path} {word}", inner)]
    usage, entries = [path], []
    for item in command.params:
        if item.param_type_name == "argument":
            usage.append(placeholder(item))
            name, facts = usage[-1].strip("[]."), ["optional" * (not item.required), "may repeat" * (item.nargs < 0)]
        else:
            name = ", ".join(item.opts + item.secondary_opts) + ("" if item.is_flag else f" {placeholder(item)}")
            facts = ["required" * item.required, "may repeat" * item.multiple]
        entries.append(entry(name, item.help, *facts, default=item.default or None))
    usage += ["[OPTIONS]"] * (len(entries) >= len(usage))
    return [f"### `{path}`", f"```text\n{' '.join(usage)}\n```", *paragraphs(command.help), *entries]


def commands():
    found = [(word, command_blocks(f"oarlock {word}", item)) for word, item in get_command(app).commands.items()]
    intro = """These are all the commands of `oarlock`, with their arguments and options.
        [The `oarlock` command](../cli.md) has what they share: naming a job, exit codes and settings.
        Every command takes `--help`, and `oarlock --version` prints the version."""
    return "Commands", intro, grouped(COMMAND_GROUPS, found)


def content(message, root):
    """What a request or an answer holds, in words."""
    if not message.get("content"):
        return "no body"
    media_type, body = next(iter(message["content"].items()))
    name = body.get("schema", {}).get("$ref", "").rpartition("/")[2]
    if not name:
        return "JSON" if media_type == "application/json" else f"`{media_type}`"
    lead = "a page of " * name.endswith("Page")
    name = name.removesuffix("Page")
    if name in ("Job", "Sweep", "Trial", "Analysis"):
        return f"{lead}[`{name}`](../api.md#{'an' if name == 'Analysis' else 'a'}-{name.lower()})"
    keys = [f"`{key}`" for key in root["components"]["schemas"][name]["properties"]]
    return f"{lead}`{name}`, {'each ' * bool(lead)}with {either(keys, 'and')}"


def route_blocks(title, route, root):
    entries = []
    parameters = sorted(route.get("parameters", ()), key=lambda item: title.find(f"{{{item['name']}}}"))
    for item in sorted(parameters, key=lambda item: ["path", "query", "header"].index(item["in"])):
        schema, is_in_path = item["schema"], item["in"] == "path"
        repeats = schema.get("type") == "array"
        facts = [item["in"], type_of(schema["items"] if repeats else schema, root), "may repeat" * repeats]
        facts.append("required" * (item["required"] and not is_in_path))
        name = item["name"].title() if item["in"] == "header" else item["name"]
        entries.append(entry(name, item.get("description"), *facts, default=schema.get("default")))
    body = route.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    if not body.get("$ref", "").endswith("/JobSpec"):  # which has a page of its own
        section = forms(body, root)[0]
        in_body = dict.fromkeys(section.get("properties", ()), "body")
        entries += flat(fields(section, root, in_body))
    status, answer = next(iter(route["responses"].items()))
    last = wrapped(f"Answer: {status}, {content(answer, root)}.")
    return [f"### `{title}`", *paragraphs(route.get("description")), *entries, last]


def routes():
    root, found = api_document(), []
    for path, methods in root["paths"].items():
        for method, route in methods.items():
            title = f"{method.upper()} {path.removeprefix(API_PREFIX)}"
            if path.startswith(INTERNAL_ROUTES):
                found.append(("internal", [entry(title, route.get("description"))]))
            else:
                if not path.startswith(API_PREFIX):
                    route["description"] += f" Its path is not under `{API_PREFIX}`."
                found.append((route["tags"][0], route_blocks(title, route, root)))
    intro = f"""These are all the routes of the REST API. Their paths are under `{API_PREFIX}`.
        [REST API and Python client](../api.md) has what they share: tokens, paging and errors.
        [The OpenAPI document](../../schemas/openapi.json) has the full schema of every request and answer."""
    return "Routes", intro, grouped(ROUTE_GROUPS | {"For Oarlock's own operator and pods": "internal"}, found)


def value_blocks(values, key, schema, root, lines, prefix=""):
    above = takewhile(lambda line: line.lstrip().startswith("#"), reversed(lines[: values.lc.key(key)[0]]))
    comment = " ".join(line.strip(" #") for line in reversed(list(above)))
    value, own = values[key], schema["properties"][key]
    if not isinstance(value, dict) or not value or key == "resources":
        return [entry(prefix + key, comment, type_of(own, root), default=value)]
    inner = (value_blocks(value, name, forms(own, root)[0], root, lines, f"{prefix}{key}.") for name in value)
    return [wrapped(comment)] * bool(comment) + [block for blocks in inner for block in blocks]


def chart_values():
    text, schema = ((ROOT / "charts/oarlock" / name).read_text() for name in ("values.yaml", "values.schema.json"))
    values, schema = YAML().load(text), json.loads(schema)
    found = [(key, value_blocks(values, key, schema, schema, text.splitlines())) for key in values]
    intro = """These are all the values of the Helm chart. [Kubernetes](../cluster.md) explains how to install it.
        Only the two image repositories are required. With nothing else set, the chart starts a trial PostgreSQL and a
        trial S3 store of its own. A value with no default is empty unless you set it.
        An unknown value, or one that would have no effect, stops the install."""
    return "Chart values", intro, grouped(VALUE_GROUPS, found)


def pages():
    for make in (job_file, commands, routes, chart_values):
        title, intro, blocks = make()
        note = "<!-- `make format` writes this page with scripts/reference.py. Edit the descriptions in the source. -->"
        blocks = [note, f"# {title}", wrapped(intro), *blocks]
        gaps = ("\n" if one.lstrip()[:2] == other.lstrip()[:2] == "- " else "\n\n" for one, other in pairwise(blocks))
        text = note + "".join(gap + block for gap, block in zip(gaps, blocks[1:], strict=True))
        yield ROOT / f"docs/reference/{make.__name__.replace('_', '-')}.md", text + "\n"


if __name__ == "__main__":
    for file, text in pages():
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
