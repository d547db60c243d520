import json
import re
from itertools import product
from types import SimpleNamespace

import pytest
import schemathesis

from rommi.api.app import create_app
from rommi.api.http.problems import CODES_BY_STATUS
from rommi.api.openapi.examples import NEW_GAMES
from rommi.api.openapi.spec import build_spec, spec_as_yaml
from rommi.api.settings import ApiSettings
from rommi.domain.game.cards import CARDS, parse_card
from rommi.domain.game.moves import MOVES
from tests.spec import SPEC_FILE, check, resolved, spec


def schemas():
    return spec()["components"]["schemas"]


def nodes(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from nodes(inner)


def contents():
    """Every body that the spec describes, as its media type and its description."""
    return [item for node in nodes(spec()) for item in node.get("content", {}).items()]


def is_card(text):
    try:
        return bool(parse_card(text))
    except ValueError:
        return False


def test_the_committed_file_is_not_stale():
    assert SPEC_FILE.read_text(encoding="utf-8") == spec_as_yaml(), "Run `make spec`."


def test_the_yaml_says_what_was_built():
    assert spec() == json.loads(json.dumps(build_spec()))


def test_the_server_serves_the_committed_file(spectator):
    assert spectator.request("GET", "/openapi.yaml").raw == SPEC_FILE.read_bytes()


def test_it_is_valid_openapi_3_1():
    assert spec()["openapi"] == "3.1.0"
    schemathesis.openapi.from_path(SPEC_FILE).validate()


def test_it_has_every_route_under_v1():
    app = create_app(SimpleNamespace(settings=ApiSettings()))
    served = {
        (method.lower(), rule.rule.replace("<", "{").replace(">", "}"))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    described = {(method, path) for path, item in spec()["paths"].items() for method in item}

    assert {route for route in served if route[1].startswith("/v1")} <= described <= served


def test_every_component_is_used_and_every_reference_leads_to_one():
    references = {node["$ref"] for node in nodes(spec()) if "$ref" in node}

    assert references == {
        f"#/components/{kind}/{name}"
        for kind, components in spec()["components"].items()
        for name in components
        if kind != "securitySchemes"
    }


def test_every_schema_is_described():
    assert [name for name, schema in schemas().items() if not schema.get("description")] == []


def test_every_json_body_has_examples_that_fit_its_schema():
    bodies = [content for media_type, content in contents() if re.search("[/+]json", media_type)]
    assert bodies
    for content in bodies:
        named = [resolved(each)["value"] for each in content.get("examples", {}).values()]
        for example in named or [content["example"]]:
            check(content["schema"], example)


def test_the_example_of_each_stream_fits_its_items():
    streams = [content for media_type, content in contents() if media_type == "text/event-stream"]
    assert len(streams) == 3
    for content in streams:
        (data,) = re.findall("^data: (.*)$", content["example"], re.MULTILINE)
        check(content["x-item-schema"], json.loads(data))


def test_the_examples_of_cards_and_parameters_fit_their_patterns():
    for name in ("Card", "CardInput"):
        for example in schemas()[name]["examples"]:
            check({"$ref": f"#/components/schemas/{name}"}, example)
    for name in ("game_id", "player_id"):
        parameter = spec()["components"]["parameters"][name]
        assert re.search(parameter["schema"]["pattern"], parameter["example"])


def test_the_example_of_an_error_has_its_status_and_one_of_its_codes():
    for name, response in spec()["components"]["responses"].items():
        example = response["content"]["application/problem+json"]["example"]
        assert name == f"Error{example['status']}"
        assert example["code"] in CODES_BY_STATUS[example["status"]]


@pytest.mark.parametrize("name", NEW_GAMES)
def test_the_server_takes_the_examples_of_new_games(north, name):
    asked = spec()["components"]["examples"][name]["value"]

    game = north.post("/v1/games", asked, expect=201)

    assert asked.get("rules", {}).items() <= game["rules"].items()


@pytest.mark.parametrize("union", ["Move", "Event"])
def test_each_member_of_a_union_requires_its_own_tag(union):
    mapping = schemas()[union]["discriminator"]["mapping"]

    assert [member["$ref"] for member in schemas()[union]["oneOf"]] == list(mapping.values())
    for tag, target in mapping.items():
        member = resolved({"$ref": target})
        assert member["properties"]["type"]["const"] == tag
        assert "type" in member["required"]


def test_the_union_of_moves_has_every_move():
    assert schemas()["Move"]["discriminator"]["mapping"].keys() == MOVES.keys()


def test_the_card_patterns_match_the_cards_that_the_server_writes_and_reads():
    jokers = ["", "JK", "jk:", "JK:", "Joker:", "joker", "J:"]
    ranks = ["", "0", "1", "10", "11", *"2a9TtJQk"]
    suits = ["", "X", "♥\ufe0f", *"CdHs♣♤"]
    spellings = {"".join(parts) for parts in product(["", " "], jokers, ranks, suits, ["", " "])}
    spellings |= {card.name for card in CARDS}

    def matching(name):
        return set(filter(re.compile(schemas()[name]["pattern"]).search, spellings))

    assert matching("Card") == {card.name for card in CARDS}
    assert matching("CardInput") == set(filter(is_card, spellings))


def test_records_come_in_each_form_that_is_described(north):
    path = north.create()
    north.move(path, {"type": "resign"})
    north.wait_for_end(path)

    for form in spec()["paths"]["/v1/records"]["get"]["responses"]["200"]["content"]:
        reply = north.request("GET", "/v1/records?player=me", headers={"Accept": form})
        assert reply.headers.get_content_type() == form
        assert reply.json == north.get(f"{path}/record")
