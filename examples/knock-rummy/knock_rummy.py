"""Knock Rummy: anybody may knock after a few discards, and the least deadwood wins the deal."""

from dataclasses import dataclass

from rommi.domain import variant_kit as kit


@dataclass(frozen=True)
class KnockRummy(kit.Variant):
    name = "knock"
    title = "Knock Rummy"
    seat_counts = range(2, 5)
    features = ("knock",)
    how_to_play = (
        kit.Lesson("Your turn", "Draw a card. Then discard one, or knock with it."),
        kit.Lesson("Scoring", "After a knock, the least deadwood wins that of all the others."),
    )

    wait: int = kit.number(4, 0, 20, "Discards before the first knock.")

    def count(self, hand, deal):
        return kit.arrange(hand).deadwood

    def legal_moves(self, deal):
        if deal.phase == "draw":
            return [kit.DRAW_FROM_STOCK, kit.TAKE_DISCARD]
        discards = kit.legal_discards(deal)
        return discards + [kit.Knock(move.card) for move in discards if deal.discards >= self.wait]

    def play(self, game, move):
        deal = game.current_deal
        if isinstance(move, kit.Draw):
            kit.require_phase(deal, "draw")
            return [kit.draw(deal, move)]
        if not isinstance(move, kit.Discard | kit.Knock):
            raise self.unknown(move)
        discarded, hands = kit.discard(deal, move.card), kit.hands_after(deal, move.card)
        if isinstance(move, kit.Discard):
            if deal.stock and not self.is_last_turn(deal):
                return [discarded]
            return [discarded, kit.DealEnded(deal.number, "blocked", hands)]
        if deal.discards < self.wait:
            raise kit.Refusal("wrong_phase", "It is too early to knock.")
        ending = kit.DealEnded(deal.number, "knock", hands, tuple(map(kit.arrange, hands)))
        return [kit.Knocked(deal.turn, discarded.card, ()), ending]

    def score(self, deal, ending):
        if ending.reason == "blocked":
            return kit.NO_SCORE
        deadwood = [arrangement.deadwood for arrangement in ending.arrangements]
        winner, points = deadwood.index(min(deadwood)), sum(deadwood) - min(deadwood)
        return kit.Score(winner, {winner: [kit.ScoreLine("for winning the deal", points)]})
