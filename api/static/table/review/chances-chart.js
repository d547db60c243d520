// The chances of winning through a game, with the mistakes marked on them.

import { svg } from "../ui/dom.js";
import { percent, seatName } from "../ui/words.js";
import { positionOf, tally } from "./review.js";

const [WIDTH, HEIGHT] = [280, 130];
const PLOT = { left: 40, right: WIDTH - 8, top: 8, bottom: HEIGHT - 8 };
const RADII = { inaccuracy: 2.5, mistake: 3.5, blunder: 5 };
// A click this near to a mark is meant for it.
const REACH = 14;

/** It has the line of the playhead's seat, or all lines. A click calls `goTo` with a position. */
export function chancesChart(game, chances, mistakes, playhead, goTo) {
  const { first, last, at, seat: viewer } = playhead;
  const seats = viewer === "all" ? game.seats.map(({ seat }) => seat) : [viewer];
  const scale = (PLOT.right - PLOT.left) / (last - first);
  const x = (seq) => PLOT.left + scale * (seq - first);
  const y = (chance) => PLOT.bottom - (PLOT.bottom - PLOT.top) * chance;
  const marks = mistakes.map((mistake) => {
    const seq = positionOf(mistake);
    return { seq, grade: mistake.grade, cx: x(seq), cy: y(chanceAt(chances, seq, mistake.seat)) };
  });

  function onclick({ currentTarget, clientX, clientY }) {
    const toChart = currentTarget.getScreenCTM().inverse();
    const click = new DOMPoint(clientX, clientY).matrixTransform(toChart);
    const distance = ({ cx, cy }) => Math.hypot(cx - click.x, cy - click.y);
    const near = marks.filter((mark) => distance(mark) <= REACH);
    const [nearest] = near.sort((a, b) => distance(a) - distance(b));
    goTo(nearest?.seq ?? first + Math.round((click.x - PLOT.left) / scale));
  }

  const courses = seats.map((seat) => course(game, chances, seat)).join(" ");
  const label = `Chart of the chances of winning, with ${tally(mistakes)}. ${courses}`;
  return svg(
    "svg.chart.chances",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
    [0, 0.5, 1].map((chance) => [
      svg("line.rule", { x1: PLOT.left, x2: PLOT.right, y1: y(chance), y2: y(chance) }),
      svg("text", { x: PLOT.left - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
    ]),
    svg("line.playhead", { x1: x(at), x2: x(at), y1: PLOT.top, y2: PLOT.bottom }),
    seats.map((seat) => {
      const points = chances.map(({ seq, win }) => `${x(seq)},${y(win[seat])}`).join(" ");
      return svg("polyline.series", { class: `seat-${seat}`, points });
    }),
    marks.map(({ grade, cx, cy }) =>
      svg("circle.grade", { class: grade, cx, cy, r: RADII[grade] }),
    ),
  );
}

/** The height of a seat's line, which runs straight from point to point. */
function chanceAt(chances, seq, seat) {
  const before = chances.findLast((point) => point.seq <= seq);
  const after = chances.find((point) => point.seq > seq);
  if (!after) return before.win[seat];
  const share = (seq - before.seq) / (after.seq - before.seq);
  return before.win[seat] + share * (after.win[seat] - before.win[seat]);
}

function course(game, chances, seat) {
  const all = chances.map(({ win }) => win[seat]);
  const figures = [all[0], all.at(-1), Math.min(...all), Math.max(...all)];
  const [first, last, lowest, highest] = figures.map((chance) => percent(chance));
  return `${seatName(game, seat)}: from ${first} to ${last}, lowest ${lowest}, highest ${highest}.`;
}
