import hmac
from collections import Counter

from rommi.domain import Table
from rommi.domain.game.cards import fresh_pack
from rommi.domain.game.shuffle import shuffled


def by_the_book(items, label, seed, entropy):
    key = hmac.new(seed, ",".join(entropy).encode(), "sha256").digest()
    tags = [hmac.new(key, f"{label}:{i}".encode(), "sha256").digest() for i in range(len(items))]
    return tuple(item for _, item in sorted(zip(tags, items, strict=True)))


def test_items_are_sorted_by_the_tags_of_their_positions():
    for entropy in ([], ["one"], ["one", "two"]):
        arguments = (fresh_pack(2, 4), "deal:12", bytes(range(32)), entropy)
        assert shuffled(*arguments) == by_the_book(*arguments)


def test_the_dealer_and_each_pack_have_their_labels():
    table = Table(seats=6, rules={"jokers": 2, "max_turns": 1, "deals": 3}, seed=1)
    while not table.finished:
        table.play(table.legal_moves()[-1])
    seed = table.state.created.seed
    deals = [entry.event for entry in table.log if entry.event.type == "deal_started"]
    assert deals[0].dealer == by_the_book(range(6), "dealer", seed, [])[0]
    assert [deal.deck for deal in deals] == [
        by_the_book(fresh_pack(jokers=2), f"deal:{number}", seed, []) for number in (1, 2, 3)
    ]


def test_each_card_is_equally_likely_at_each_position():
    expected, counts = 60, Counter()
    for number in range(52 * expected):
        counts.update(enumerate(shuffled(range(52), "deal:1", number.to_bytes(32), [])))
    cells = [counts[position, card] for position in range(52) for card in range(52)]
    # Over permutations this statistic has a mean of 52 * 51 and a standard deviation of 74.
    chi_squared = sum((count - expected) ** 2 / expected for count in cells)
    assert abs(chi_squared - 52 * 51) < 4 * 74
    assert expected / 3 < min(cells) <= max(cells) < expected * 5 / 3
