"""What a seated player can do now, in words, so that a client can teach without knowing rules."""

from .moves import Json
from .state import MISSED_TURNS_TO_RESIGN, Game


def guide_view(game: Game, seat: int) -> Json:
    """Uses nothing that this seat cannot see."""
    view: Json = {"version": game.version, "warning": _last_timeout(game, seat), "moves": []}
    if game.turn != seat or game.seats[seat].resigned:
        return view | {"prompt": _why_no_move(game, seat), "duty": None}
    variant, deal = game.variant, game.current_deal
    warnings = [each for each in (variant.warning(deal), _last_timeout(game, seat)) if each]
    return view | {
        "prompt": variant.prompt(deal),
        "duty": variant.duty(deal),
        "warning": " ".join(warnings) or None,
        "moves": [note._asdict() | {"move": note.move.body()} for note in variant.notes(deal)],
    }


def _why_no_move(game: Game, seat: int) -> str:
    if game.status == "finished" or game.called_off:
        return "This game is over."
    if game.status == "open":
        return "This game has not started."
    if game.seats[seat].resigned:
        return "You have resigned."
    if game.seats[seat].out_after:
        return "You are out of the game. The others play on."
    if game.turn is None:
        return "The deal is being scored."
    is_playing = seat in game.current_deal.playing
    return "Wait for your turn." if is_playing else "You have dropped. Wait for the next deal."


def _last_timeout(game: Game, seat: int) -> str | None:
    own = game.seats[seat]
    if game.turn is None or not own.can_win or own.turns_missed < MISSED_TURNS_TO_RESIGN - 1:
        return None
    return f"You have run out of time {own.turns_missed} times in a row. Once more, and you resign."
