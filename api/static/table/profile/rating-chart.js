// A rating from game to game, as a line.

import { svg } from "../ui/dom.js";
import { dateOf, plural, tenths } from "../ui/words.js";

const [WIDTH, HEIGHT] = [280, 150];
const PLOT = { left: 28, right: WIDTH - 6, top: 10, bottom: HEIGHT - 22 };

/** `changes` are newest first, as the API gives them. */
export function ratingChart(changes) {
  const [newest, oldest] = [changes[0], changes.at(-1)];
  const ratings = [oldest.rating - oldest.change, ...changes.map(({ rating }) => rating).reverse()];
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  // The three rules are a whole number apart.
  const low = Math.floor(least);
  const step = Math.ceil((most - low) / 2) || 1;
  const x = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / changes.length;
  const y = (rating) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (2 * step);
  const [first, last, lowest, highest] = [ratings[0], newest.rating, least, most].map(tenths);
  const label = `Chart of the rating over ${plural(changes.length, "game")}: from ${first} to ${last}, lowest ${lowest}, highest ${highest}`;
  return svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [low, low + step, low + 2 * step].map((rating) => [
      svg("line.rule", { x1: PLOT.left, x2: PLOT.right, y1: y(rating), y2: y(rating) }),
      svg("text", { x: PLOT.left - 6, y: y(rating) + 4, "text-anchor": "end" }, rating),
    ]),
    svg("text", { x: PLOT.left, y: HEIGHT - 5 }, dateOf(oldest.at)),
    svg("text", { x: PLOT.right, y: HEIGHT - 5, "text-anchor": "end" }, dateOf(newest.at)),
    svg("polyline.series.seat-0", {
      points: ratings.map((each, i) => `${x(i)},${y(each)}`).join(" "),
    }),
  );
}
