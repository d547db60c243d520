"""The versions of the rules. A game is decided and verified under the one that it was created in.

A new variant, rule, event or ruling takes a new version. That is how an older verifier can tell
a record that it cannot judge from one that is wrong.
"""

RULES_VERSION = 3

_COMMON = ("target_score", "deals", "max_turns", "turn_seconds")

# By version and variant: the rules that games name in their logs from that version on.
RULES_ADDED: dict[int, dict[str, tuple[str, ...]]] = {
    1: {
        "rummy": (
            *_COMMON,
            *("decks", "jokers", "ace", "multiple_melds", "meld_before_lay_off"),
            *("distinct_suits", "final_discard", "rummy_bonus", "empty_stock"),
        ),
        "gin": (
            *_COMMON,
            *("knock_limit", "gin_bonus", "undercut_bonus", "game_bonus", "box_bonus", "oklahoma"),
        ),
    },
    2: {"gin": ("spades_double",)},
    3: {
        "rummy500": (*_COMMON, "jokers", "final_discard", "flat_values"),
        "romme": (*_COMMON, "jokers", "ace", "first_meld", "rummy_bonus"),
        "indian": (*_COMMON, "first_drop", "later_drop"),
    },
}


def first_versions(variant: str) -> dict[str, int]:
    """For each rule of a variant, the version that added it."""
    return {
        rule: version for version, added in RULES_ADDED.items() for rule in added.get(variant, ())
    }
