"""Filling the templates. Each page carries its own style and script, so none needs a network."""

from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from event_toolkit.markup import STYLE
from event_toolkit.scoring.tables import percent

_templates = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_templates.filters |= {"percent": percent, "grouped": "{:,}".format}
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def render(template: str, **values: object) -> str:
    return "".join(render_in_parts(template, **values))


def render_in_parts(template: str, **values: object) -> Iterator[str]:
    return _templates.get_template(template).generate(marked_style=STYLE, **values)
