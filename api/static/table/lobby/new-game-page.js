// Setting up a table: the variant, who sits where, and the rules.

import * as api from "../client/api.js";
import { createGame } from "../client/seating.js";
import { h, patch } from "../ui/dom.js";
import { field, nameField, playerForm, select, switcher } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, gameLink, goTo } from "../ui/links.js";
import { OPEN_SEAT, botOptions } from "./opponents.js";
import { readRules, ruleFields } from "./rule-fields.js";

export async function newGamePage(root, { signal }) {
  setTitle("Set up a table");
  const [variants, bots] = await Promise.all([api.variants(signal), api.bots(signal)]);
  const [table, rules] = [h("div.fields"), h("div.fields")];
  let variant, seatCount;

  function chooseVariant(chosen) {
    variant = chosen;
    rules.replaceChildren(...ruleFields(variant));
    chooseSeatCount(variant.min_seats);
  }

  function chooseSeatCount(count) {
    seatCount = count;
    const games = variants.map((each) => [each, each.title]);
    const counts = range(variant.min_seats, variant.max_seats).map((each) => [each, each]);
    patch(
      table,
      switcher("Variant", games, variant, chooseVariant),
      counts.length > 1 &&
        h("div.field", h("b", "Players"), switcher("Players", counts, seatCount, chooseSeatCount)),
      range(2, seatCount).map((seat) =>
        field(`Player ${seat}`, select({ name: "seat" }, [OPEN_SEAT, ...botOptions(bots)])),
      ),
    );
  }

  async function create(values) {
    const game = await createGame({
      variant: variant.name,
      seats: ["me", ...values.getAll("seat")],
      rules: readRules(variant, values),
      listed: values.has("listed"),
    });
    goTo(gameLink(game.id));
  }

  chooseVariant(variants[0]);
  const listed = h("input", { type: "checkbox", name: "listed", checked: true });
  const form = playerForm(
    create,
    nameField(),
    table,
    field("Show in the lobby", listed, "Otherwise it takes the link to find this table."),
    rules,
    h(
      "div.buttons",
      h("a.button", { href: LOBBY_LINK }, "Cancel"),
      h("button.primary", "Create table"),
    ),
  );
  root.append(topBar(), h("main.sheet", heading("Set up a table"), form));
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
