// Who has won more of the games between a player and one opponent.

import { currentPlayer } from "../client/account.js";
import { firstGames } from "../lobby/game-lists.js";
import { plural } from "../ui/words.js";

const MAX_GAMES = 100;

/** `opponent` is as in the API's filter. Null if there are no games, or they cannot be read. */
export async function headToHead(player, opponent, opponentName) {
  const filter = { player: player.id, opponent, status: "finished", played: true };
  const hasResult = ({ winners }) => winners.length > 0;
  const { found, isCutShort } = await firstGames([filter], hasResult, MAX_GAMES);
  if (isCutShort || found.length === 0) return null;

  const other = opponent === "me" ? currentPlayer().id : opponent;
  const winnersOf = ({ winners, seats }) =>
    winners.map((seat) => seats[seat].player?.id ?? `bot:${seats[seat].bot}`);
  const wins = (one, over) =>
    found.map(winnersOf).filter((ids) => ids.includes(one) && !ids.includes(over)).length;
  const games = `${found.length >= MAX_GAMES ? "the last " : ""}${plural(found.length, "game")}`;
  const [won, lost] = [wins(player.id, other), wins(other, player.id)];
  return `Of ${games}, ${player.name} won ${won} and ${opponentName} ${lost}.`;
}
