// Setting up a table: the variant, who sits where, and the rules.

import { playerForm, signUpFields } from "../account/sign-up.js";
import { showRules } from "../board/rules-dialog.js";
import { isMe } from "../client/account.js";
import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { createGame } from "../client/seating.js";
import { noSuchPlayer } from "../profile/profile-page.js";
import { choosePlayer } from "../profile/search.js";
import { h, patch } from "../ui/dom.js";
import { checkbox, field, select, switcher } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, gameLink, goTo } from "../ui/links.js";
import { withTag } from "../ui/names.js";
import { keepChoices, lastChoices } from "./choices.js";
import { botOptions } from "./opponents.js";
import { houseRuleFields, lengthField, readRules, watchFields } from "./rule-fields.js";

export async function newGamePage(root, { profile, query }) {
  setTitle("Set up a table");
  const [variants, bots, server] = await Promise.all([api.variants(), api.bots(), api.server()]);
  const id = query.get("challenge");
  const challenged = id && (await api.player(id).catch(unlessRefused("not_found")));
  if (id && !challenged) return noSuchPlayer(root);
  const [table, houseRules] = [h("div.fields"), h("div.fields")];
  const last = variants.find(({ name }) => name === lastChoices(profile).variant);
  // All that has been entered, by field name. It outlives fields that another variant lacks.
  const entries = { variant: last ?? variants[0], players: 0, rated: true };
  const invitees = {}; // By the name of their seat's field.

  function enter(name, value) {
    entries[name] = value;
    draw();
  }

  function chooseVariant(variant) {
    keepChoices({ variant: variant.name });
    enter("variant", variant);
  }

  /** They get the first seat that is not kept for another player, or else the last. */
  function challenge(player) {
    if (!player || isMe(player.id)) return;
    const [plan, most] = [`player:${player.id}`, entries.variant.max_seats];
    const planOf = (number) => entries[`seat.${number}`];
    const number =
      range(2, most).find((each) => planOf(each) === plan) ??
      range(2, most).find((each) => !planOf(each)?.startsWith("player:")) ??
      most;
    invitees[`seat.${number}`] = player;
    entries.players = Math.max(entries.players, number);
    enter(`seat.${number}`, plan);
    form.elements[`seat.${number}`].value = plan; // A menu that has been touched keeps its choice.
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
    const findPlayer = { type: "button", onclick: async () => challenge(await choosePlayer()) };
    patch(
      table,
      switcher("Variant", games, variant, chooseVariant),
      h("button.link", howToPlay, `How to play ${variant.title}`),
      counts.length > 1 && h("div.field", h("b", "Players"), countSwitcher),
      others.map((number) => seatField(number, listed)),
      h("button.link", findPlayer, "Challenge a player"),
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
    const invitee = invitees[name];
    if (invitee) options.unshift([`player:${invitee.id}`, withTag(invitee)]);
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
  watchFields(form, enter);
  draw();
  challenge(challenged);
  root.replaceChildren(topBar(), h("main.sheet", heading("Set up a table"), form));
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
