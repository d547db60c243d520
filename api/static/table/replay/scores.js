// The scores after each deal, as a chart and as a table.

import { resultsTable } from "../board/results.js";
import { statusTag } from "../board/seats.js";
import { h, svg } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { linkedSeat, programTag } from "../ui/names.js";
import { number, plural } from "../ui/words.js";

const [WIDTH, HEIGHT] = [280, 150];
const PLOT = { right: WIDTH - 12, top: 10, bottom: HEIGHT - 22 };
const [DIGIT_WIDTH, LABEL_HEIGHT] = [7, 12];
const MAX_LABELS = 8;

/** `onChoose` is called with the `deal_scored` event of a deal that is clicked. */
export function scoresPanel(game, log, playhead, onChoose) {
  const counts = log.filter(({ type }) => type === "deal_scored").map(withAdded);
  const legend = game.seats.map((seat) =>
    h(
      "li",
      swatch(seat.seat),
      linkedSeat(game, seat),
      programTag(seat.player),
      statusTag(seat),
      h("b.total", number(seat.score)),
    ),
  );
  return panel(
    "Scores",
    game.wins === "lowest" && h("p.muted", "The fewer points, the better."),
    counts.length > 0 && chart(game, counts, playhead),
    h("ul.legend", { "aria-label": "Final scores" }, legend),
    counts.length > 0 && resultsTable(game, counts, onChoose),
  );
}

/** A game's `results` have only the latest deals, so a replay works them out from the totals. */
function withAdded(count, index, counts) {
  const added = count.scores.map((total, seat) => total - (counts[index - 1]?.scores[seat] ?? 0));
  return { ...count, added };
}

function chart(game, counts, playhead) {
  const steps = counts.map(({ deal, scores }) => ({ label: deal, scores }));
  if (game.bonuses.length > 0) {
    steps.push({ label: "End", scores: game.seats.map(({ score }) => score) });
  }
  const rows = [game.seats.map(() => 0), ...steps.map(({ scores }) => scores)];
  const top = Math.ceil(Math.max(1, ...rows.flat()) / 20) * 20;
  const bottom = Math.floor(Math.min(...rows.flat()) / 20) * 20;
  const left = 10 + DIGIT_WIDTH * Math.max(String(top).length, String(bottom).length);
  const x = (step) => left + ((PLOT.right - left) * step) / steps.length;
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - bottom)) / (top - bottom);
  const isLabelled = (score) => score === 0 || Math.abs(y(score) - y(0)) >= LABEL_HEIGHT;
  const every = Math.ceil(steps.length / MAX_LABELS);
  const deal = playhead.dealStarts.filter((seq) => seq <= playhead.at).length;
  const band = { x: x(deal - 1), width: x(1) - x(0), y: PLOT.top, height: PLOT.bottom - PLOT.top };
  const label = `Chart of the scores over ${plural(counts.length, "deal")}`;
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    deal <= counts.length && svg("rect.now", band),
    [bottom, bottom < 0 ? 0 : top / 2, top].map((score) => [
      svg("line.rule", { x1: left, x2: PLOT.right, y1: y(score), y2: y(score) }),
      isLabelled(score) &&
        svg("text", { x: left - 6, y: y(score) + 4, "text-anchor": "end" }, number(score)),
    ]),
    steps.map(
      (step, index) =>
        (steps.length - 1 - index) % every === 0 &&
        svg("text", { x: x(index + 1), y: HEIGHT - 5, "text-anchor": "middle" }, step.label),
    ),
    game.seats.map(({ seat }) =>
      line(
        seat,
        rows.map((scores, i) => `${x(i)},${y(scores[seat])}`),
      ),
    ),
  );
}

function line(seat, points) {
  return svg("polyline.series", { class: `seat-${seat}`, points: points.join(" ") });
}

export function swatch(seat) {
  return svg(
    "svg.swatch",
    { viewBox: "0 0 30 10", "aria-hidden": true },
    line(seat, ["2,5", "28,5"]),
  );
}
