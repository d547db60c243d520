// A finished game, move by move. The position lives in the URL: `?at=SEQ&seat=N|all`.

import { board, dealEvents } from "../board/board.js";
import { countHeadline, countOf, countSheet } from "../board/count.js";
import { ownHand } from "../board/hand.js";
import { withMotion } from "../board/motion.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { h, patch } from "../ui/dom.js";
import { gameBar, messagePage, setTitle } from "../ui/frame.js";
import { copyLink, gameLink, replayLink } from "../ui/links.js";
import { dealNumber, variantTitle } from "../ui/words.js";
import { showRules } from "../board/rules-dialog.js";
import { fairnessPanel, judgeShuffle } from "./fairness.js";
import { Playhead } from "./playhead.js";
import { scoresPanel } from "./scores.js";
import { obeyKeys, transport } from "./transport.js";

export async function replayPage(root, { id, query, signal }) {
  let address = location.hash;
  const final = await api.game(id, {}, signal);
  if (final.status !== "finished" || !final.deal) {
    const link = { href: gameLink(id), label: "To the game" };
    return messagePage(
      root,
      "Nothing to replay",
      "A replay needs a game that was played to its end.",
      link,
    );
  }
  setTitle(`Replay of ${variantTitle(final.variant)}`);
  const { events: log } = await api.record(id, signal);
  const verdict = await judgeShuffle(final, log);
  const logs = { all: log };
  let shown = null;

  const load = oneAtATime(async () => {
    const { at, seat } = playhead;
    logs[seat] ??= await api.events(id, { until: final.version, seat }, signal);
    const game = await api.game(id, { at, seat }, signal);
    signal.throwIfAborted();
    // The address changes a moment before `signal` aborts, and must not be changed back.
    if (at === playhead.at && location.hash === address) {
      address = replayLink(id, { at, seat });
      history.replaceState(null, "", address);
    }
    draw({ ...game, deal: { ...game.deal, deadline: null } });
  });

  function draw(game = shown) {
    const events = dealEvents(game, logs[game.you ?? "all"]);
    const newEvents = game.version === shown?.version + 1 ? events.slice(-1) : [];
    shown = game;
    const stage = h(
      "div.stage",
      felt(game, events, draw),
      transport(playhead, game, events.at(-1)),
    );
    const side = h("div.side", scoresPanel(final, log, playhead), fairnessPanel(final, verdict));
    withMotion(root, newEvents, () => patch(root, bar(game), h("main.table.replay", stage, side)));
  }

  const playhead = new Playhead(final, log, query, load, signal);
  obeyKeys(playhead, signal);
  await load();
  return null;
}

function felt(game, events, redraw) {
  const scored = events.find(({ type }) => type === "deal_scored");
  if (scored) {
    const count = countOf(scored, events);
    const sheet = h("div.outcome", h("h2", countHeadline(game, count)), countSheet(game, count));
    return h("div.felt", h("div.centre", sheet));
  }
  return board(game, events, { dock: game.you !== null && ownHand(game, events, { redraw }) });
}

function bar(game) {
  return gameBar(
    `${variantTitle(game.variant)} replay`,
    dealNumber(game),
    h("button.quiet", { onclick: () => showRules(game) }, "Rules"),
    h("button.quiet", { onclick: copyLink }, "Share"),
  );
}
