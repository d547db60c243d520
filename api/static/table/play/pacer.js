// Bots move faster than anyone can follow. This shows the others' moves one at a time, by asking
// the server for the game as it was after each (`?at=`).

import { wantsMotion } from "../board/motion.js";
import { isAction } from "../board/narration.js";
import * as api from "../client/api.js";
import { pause } from "../client/visit.js";

const [STEP_MS, QUICK_STEP_MS] = [550, 330];
const [SHORT_BACKLOG, MAX_BACKLOG] = [6, 30];

/** The next state to show on the way from version `from` to `to`, when it is time for it. */
export async function nextState(live, from, to) {
  const backlog = live.events.filter(({ seq }) => seq > from && seq <= to);
  const step = backlog.find((event) => isShownAlone(event, live.game.you));
  const onMyClock = live.game.deal.deadline && live.game.legal_moves.length > 0;
  if (!step || onMyClock || backlog.length > MAX_BACKLOG || !wantsMotion()) {
    return stateAt(live, to);
  }
  if (step !== backlog[0]) return stateAt(live, step.seq - 1);
  const wait = pause(backlog.length > SHORT_BACKLOG ? QUICK_STEP_MS : STEP_MS);
  const [state] = await Promise.all([stateAt(live, step.seq), wait]);
  return state;
}

export async function stateAt(live, at) {
  if (at === live.game.version) return live.game;
  const past = await api.game(live.game.id, { at });
  return { ...past, legal_moves: [], deal: { ...past.deal, deadline: null } };
}

function isShownAlone(event, you) {
  return event.type === "deal_scored" || (isAction(event) && event.seat !== you);
}
