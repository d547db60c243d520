"""YAML for people to read: short things on one line, and long texts as they are written."""

import json
from typing import Any

import yaml

from rommi.domain.game import Json

WIDTH = 100
MAX_ON_ONE_LINE = 80


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def text(self, text: str) -> yaml.Node:
        style = "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def mapping(self, mapping: Json) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", mapping, _is_short(mapping))

    def sequence(self, items: list[Any]) -> yaml.Node:
        flow = _is_short(items) or not any(isinstance(item, dict | list) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(dict, _Dumper.mapping)
_Dumper.add_representer(list, _Dumper.sequence)


def as_yaml(document: Json) -> str:
    plain = json.loads(json.dumps(document))
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=WIDTH)


def _is_short(value: Any) -> bool:
    line = json.dumps(value)
    return len(line) <= MAX_ON_ONE_LINE and "\\n" not in line
