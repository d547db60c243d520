// A finished game, move by move. The position lives in the URL: `?at=SEQ&seat=N|all`.

import { board, dealEvents } from "../board/board.js";
import { cardsButton } from "../board/cards-dialog.js";
import { countHeadline, countOf, countSheet } from "../board/count.js";
import { idleHand } from "../board/hand.js";
import { withMotion } from "../board/motion.js";
import { outcome } from "../board/outcome.js";
import { rulesButton } from "../board/rules-dialog.js";
import { onlyWatches } from "../board/seats.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { pause } from "../client/visit.js";
import { markMoves } from "../review/advice.js";
import { commentary } from "../review/commentary.js";
import { reviewPanel } from "../review/review-panel.js";
import { Review } from "../review/review.js";
import { loadTournamentName, withRound } from "../tournament/fixture.js";
import { h, patch } from "../ui/dom.js";
import { gameBar, linkButton, messagePage, setTitle } from "../ui/frame.js";
import { copyLink, gameLink, replayLink } from "../ui/links.js";
import { dealNumber, variantTitle } from "../ui/words.js";
import { fairnessPanel, judgeShuffle } from "./fairness.js";
import { Playhead } from "./playhead.js";
import { scoresPanel } from "./scores.js";
import { obeyKeys, transport } from "./transport.js";

// Browsers skip changes of the address that come much faster than this.
const ADDRESS_INTERVAL_MS = 350;

export async function replayPage(root, { id, query, signal }) {
  const final = await api.game(id);
  if (final.status !== "finished" || !final.deal) {
    const text = "A replay needs a game that was played to its end.";
    return messagePage(root, "Nothing to replay", text, linkButton(gameLink(id), "To the game"));
  }
  setTitle(`Replay of ${variantTitle(final.variant)}`);
  const [{ events: log }] = await Promise.all([api.record(id), loadTournamentName(final)]);
  const verdict = await judgeShuffle(final, log);
  signal.throwIfAborted();
  const logs = { all: log };
  const link = () => replayLink(id, { at: playhead.at, seat: playhead.seat });
  let shown = null;
  let address = location.hash;

  const load = oneAtATime(async () => {
    const { at, seat } = playhead;
    updateAddress();
    logs[seat] ??= await api.events(id, { until: final.version, seat });
    const game = await api.game(id, { at, seat });
    draw({ ...game, deal: { ...game.deal, deadline: null } });
  });

  const updateAddress = oneAtATime(async () => {
    // A link changes the address a moment before the visit ends, and that must not be undone.
    if (location.hash === address) {
      history.replaceState(null, "", link());
      address = location.hash;
    }
    await pause(ADDRESS_INTERVAL_MS);
  });

  function goTo(seq) {
    playhead.moveTo(seq);
    root.querySelector(".stage").scrollIntoView({ block: "nearest" });
  }

  function draw(game = shown) {
    const events = dealEvents(game, logs[game.you ?? "all"]);
    const newEvents = game.version === shown?.version + 1 ? events.slice(-1) : [];
    shown = game;
    const bar = gameBar(
      withRound(`${variantTitle(game.variant)} replay`, game),
      dealNumber(game),
      rulesButton(game),
      cardsButton(),
      h("button.quiet", { onclick: () => copyLink(link()) }, "Share"),
    );
    const controls = transport(playhead, game, events);
    const table = felt(game, events, review.faultAt(game), draw);
    const stage = h("div.stage", table, commentary(review, game, playhead), controls);
    const side = h(
      "div.side",
      reviewPanel(review, final, playhead, goTo),
      scoresPanel(final, log, playhead, ({ seq }) => goTo(seq)),
      fairnessPanel(final, verdict),
    );
    withMotion(root, newEvents, () => patch(root, bar, h("main.table.replay", stage, side)));
  }

  const playhead = new Playhead(final, log, query, load);
  const review = new Review(id, draw);
  obeyKeys(playhead, signal);
  await load();
  // A player may ask for only so many reviews, so other people's games wait for a click.
  if (final.you === null) review.find();
  else review.ask();
}

function felt(game, events, fault, redraw) {
  const sheet = (content) => h("div.felt", h("div.centre", content));
  if (game.status === "finished") return sheet(outcome({ ...game, you: null }, events));
  const count = countOf(game, events);
  if (count.scored) {
    const headline = h("h2", { tabindex: -1, "data-home": true }, countHeadline(game, count));
    return sheet(h("div.outcome", headline, countSheet(game, count)));
  }
  const dock = !onlyWatches(game) && idleHand(game, events, redraw);
  return markMoves(board(game, events, { dock }), game, fault?.best, fault?.played);
}
