// Setting up a table: the variant, who sits where, and the rules.

import { playerForm, signUpFields } from "../account/sign-up.js";
import { showRules } from "../board/rules-dialog.js";
import * as api from "../client/api.js";
import { createGame } from "../client/seating.js";
import { h, patch } from "../ui/dom.js";
import { checkbox, field, select, switcher } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, gameLink, goTo } from "../ui/links.js";
import { keepChoices, lastChoices } from "./choices.js";
import { botOptions } from "./opponents.js";
import { houseRuleFields, lengthField, readRules } from "./rule-fields.js";

export async function newGamePage(root, { profile }) {
  setTitle("Set up a table");
  const [variants, bots, server] = await Promise.all([api.variants(), api.bots(), api.server()]);
  const [table, houseRules] = [h("div.fields"), h("div.fields")];
  const last = variants.find(({ name }) => name === lastChoices(profile).variant);
  // All that has been entered, by field name. It outlives fields that another variant lacks.
  const entries = { variant: last ?? variants[0], players: 0, rated: true };

  function enter(name, value) {
    entries[name] = value;
    draw();
  }

  function chooseVariant(variant) {
    keepChoices({ variant: variant.name });
    enter("variant", variant);
  }

  function draw() {
    const { variant } = entries;
    const players = Math.min(Math.max(entries.players, variant.min_seats), variant.max_seats);
    const others = range(2, players);
    // A seat for a person is for a friend, unless the player opens the table to all.
    const onlyBots = others.every((number) => entries[`seat.${number}`]?.startsWith("bot:"));
    const listed = entries.listed ?? onlyBots;
    const games = variants.map((each) => [each, each.title]);
    const counts = range(variant.min_seats, variant.max_seats).map((each) => [each, each]);
    const countSwitcher = switcher("Players", counts, players, (count) => enter("players", count));
    const howToPlay = { type: "button", onclick: () => showRules(variant.name) };
    patch(
      table,
      switcher("Variant", games, variant, chooseVariant),
      h("button.link", howToPlay, `How to play ${variant.title}`),
      counts.length > 1 && h("div.field", h("b", "Players"), countSwitcher),
      others.map((number) => seatField(number, listed)),
      lengthField(variant, entries),
      field(
        "Rated",
        checkbox("rated", entries.rated),
        "The result changes ratings. Bots count only under the usual rules and length.",
      ),
      field(
        "Show in the lobby",
        checkbox("listed", listed),
        "Otherwise it takes the link to join or watch.",
      ),
    );
    patch(houseRules, houseRuleFields(variant, entries));
  }

  function seatField(number, listed) {
    const name = `seat.${number}`;
    const options = [["open", listed ? "Anybody" : "A person, by link"], ...botOptions(bots)];
    return field(`Player ${number}`, select({ name }, options, entries[name]));
  }

  async function create(values) {
    const seats = [...values].filter(([name]) => name.startsWith("seat."));
    const game = await createGame({
      variant: entries.variant.name,
      seats: ["me", ...seats.map(([, plan]) => plan)],
      rules: readRules(entries.variant, values),
      rated: entries.rated,
      listed: values.has("listed"),
    });
    goTo(gameLink(game.id));
  }

  const form = playerForm(
    create,
    signUpFields(server),
    table,
    h("details", h("summary", "Clock and house rules"), houseRules),
    h(
      "div.buttons",
      h("a.button", { href: LOBBY_LINK }, "Cancel"),
      h("button.primary", "Create table"),
    ),
  );
  form.addEventListener("input", ({ target }) =>
    enter(target.name, target.type === "checkbox" ? target.checked : target.value),
  );
  // The browser cannot point at a wrong value that is folded away.
  const unfold = ({ target }) => target.closest("details")?.toggleAttribute("open", true);
  form.addEventListener("invalid", unfold, { capture: true });
  draw();
  root.replaceChildren(topBar(), h("main.sheet", heading("Set up a table"), form));
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
