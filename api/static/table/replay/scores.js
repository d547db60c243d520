// The scores after each deal, as a chart and as a table.

import { resultsTable } from "../board/results.js";
import { h, svg } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { plural, seatName } from "../ui/words.js";

const [WIDTH, HEIGHT] = [280, 150];
const PLOT = { left: 32, right: WIDTH - 8, top: 10, bottom: HEIGHT - 22 };
const MOST_LABELS = 8;

export function scoresPanel(game, log, playhead) {
  const counts = log.filter(({ type }) => type === "deal_scored");
  const legend = game.seats.map((seat) =>
    h("li", swatch(seat.seat), h("bdi.name", seatName(game, seat.seat)), h("b.total", seat.score)),
  );
  return panel(
    "Scores",
    counts.length > 0 && chart(game, counts, playhead),
    h("ul.legend", { "aria-label": "Final scores" }, legend),
    counts.length > 0 && resultsTable(game, counts, ({ seq }) => playhead.moveTo(seq)),
  );
}

function chart(game, counts, playhead) {
  const rows = [game.seats.map(() => 0), ...counts.map(({ scores }) => scores)];
  const top = Math.ceil(Math.max(1, ...rows.at(-1)) / 20) * 20;
  const x = (deal) => PLOT.left + ((PLOT.right - PLOT.left) * deal) / counts.length;
  const y = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / top;
  const every = Math.ceil(counts.length / MOST_LABELS);
  const deal = playhead.dealStarts.filter((seq) => seq <= playhead.at).length;
  const band = { x: x(deal - 1), width: x(1) - x(0), y: PLOT.top, height: PLOT.bottom - PLOT.top };
  const label = `Chart of the scores over ${plural(counts.length, "deal")}`;
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    deal <= counts.length && svg("rect.now", band),
    [0, top / 2, top].map((score) => [
      svg("line.rule", { x1: PLOT.left, x2: PLOT.right, y1: y(score), y2: y(score) }),
      svg("text", { x: PLOT.left - 6, y: y(score) + 4, "text-anchor": "end" }, score),
    ]),
    counts
      .filter((count) => count.deal % every === 0)
      .map((count) =>
        svg("text", { x: x(count.deal), y: HEIGHT - 5, "text-anchor": "middle" }, count.deal),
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

function swatch(seat) {
  return svg(
    "svg.swatch",
    { viewBox: "0 0 30 10", "aria-hidden": true },
    line(seat, ["2,5", "28,5"]),
  );
}
