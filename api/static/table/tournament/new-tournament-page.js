// Setting up a tournament: how it is paired, who may enter, and the rules of its games.

import { playerForm, signUpFields } from "../account/sign-up.js";
import * as api from "../client/api.js";
import { lastChoices } from "../lobby/choices.js";
import { houseRuleFields, lengthField, readRules, watchFields } from "../lobby/rule-fields.js";
import { h, patch } from "../ui/dom.js";
import { checkbox, field, select, switcher, textField } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, goTo, tournamentLink } from "../ui/links.js";
import { SECONDS_IN } from "../ui/words.js";
import { keepEntryCode } from "./entry.js";
import { FORMATS } from "./terms.js";

const [MAX_ROUNDS, MAX_JOIN_SECONDS] = [20, 60 * SECONDS_IN.day];
// The pace that the form starts from, until the organiser enters another.
const EVENING = { joinCount: 2, joinUnit: "minute", "rules.turn_seconds": 60 };
const LEAGUE = { joinCount: 14, joinUnit: "day", "rules.turn_seconds": SECONDS_IN.day };

export async function newTournamentPage(root, { profile }) {
  setTitle("Set up a tournament");
  const [all, server] = await Promise.all([api.variants(), api.server()]);
  const variants = all.filter(({ min_seats }) => min_seats <= 2);
  const last = variants.find(({ name }) => name === lastChoices(profile).variant);
  const [fields, rules] = [h("div.fields"), h("div.fields")];
  // All that has been entered, by field name. It outlives fields that another choice lacks.
  const entered = { variant: last ?? variants[0], format: "swiss", rated: true };

  function enter(name, value) {
    entered[name] = value;
    draw();
  }

  function draw() {
    const isLeague = entered.format === "round_robin" && entered.simultaneous;
    const entries = { ...(isLeague ? LEAGUE : EVENING), ...entered };
    const { variant, format } = entries;
    const games = variants.map((each) => [each, each.title]);
    patch(
      fields,
      switcher("Variant", games, variant, (chosen) => enter("variant", chosen)),
      switcher("Format", Object.entries(FORMATS), format, (chosen) => enter("format", chosen)),
      format === "swiss" ? swissFields(entries) : roundRobinFields(entries),
      lengthField(variant, entries),
      joinField(entries),
      entryFields(entries),
    );
    patch(rules, houseRuleFields(variant, entries));
  }

  async function create(values) {
    const terms = termsOf(entered, values);
    const { id } = await api.createTournament(terms);
    keepEntryCode(id, terms.entry_code);
    goTo(tournamentLink(id));
  }

  const form = playerForm(
    create,
    signUpFields(server),
    textField("Name of the tournament", {
      name: "title",
      maxlength: 64,
      placeholder: "Tournament",
      required: false,
    }),
    fields,
    h("details", h("summary", "Clock and house rules"), rules),
    h("div.buttons", h("a.button", { href: LOBBY_LINK }, "Cancel"), h("button.primary", "Create")),
  );
  watchFields(form, enter);
  draw();
  root.replaceChildren(topBar(), h("main.sheet", heading("Set up a tournament"), form));
}

function swissFields({ rounds }) {
  const input = { type: "number", name: "rounds", value: rounds, min: 1, max: MAX_ROUNDS };
  return [
    h("small", "In each round you meet somebody new, with about as many points as you."),
    field(
      "Rounds",
      h("input", { ...input, placeholder: "Auto" }),
      "Left empty, it is 3 for up to 8 players, 4 for up to 16, and so on.",
    ),
  ];
}

function roundRobinFields({ simultaneous }) {
  return [
    h("small", "Everybody meets everybody once."),
    field(
      "All games at once",
      checkbox("simultaneous", simultaneous),
      "As in a league: slow games, in any order.",
    ),
  ];
}

function joinField({ joinCount, joinUnit }) {
  const count = h("input", {
    type: "number",
    name: "joinCount",
    value: joinCount,
    min: 1,
    max: MAX_JOIN_SECONDS / SECONDS_IN[joinUnit],
    required: true,
    "aria-label": "Time to sit down",
  });
  const units = Object.keys(SECONDS_IN).map((unit) => [unit, `${unit}s`]);
  const unit = select({ name: "joinUnit", "aria-label": "Unit of time" }, units, joinUnit);
  const label = h(
    "span",
    h("b", "Time to sit down"),
    h("small", "Whoever is later loses the game."),
  );
  return h("div.field", { "data-key": "join" }, label, h("span.pair", count, unit));
}

function entryFields({ rated, programs }) {
  const start = h("input", { type: "datetime-local", name: "starts_at" });
  const code = h("input", { name: "entry_code", maxlength: 100, autocomplete: "off" });
  return [
    field("Start", start, "In your own time zone. Left empty, it starts when you say."),
    field("Entry code", code, "Left empty, anybody can enter. Anybody can watch."),
    field(
      "Programs may enter",
      checkbox("programs", programs),
      "Players see this before they enter.",
    ),
    field("Rated", checkbox("rated", rated), "Its games change ratings."),
  ];
}

function termsOf({ variant, format }, values) {
  const [rounds, start] = [values.get("rounds"), values.get("starts_at")];
  return {
    name: values.get("title").trim() || undefined,
    variant: variant.name,
    // An empty clock means none, and the server's default for a tournament is to have one.
    rules: { turn_seconds: null, ...readRules(variant, values) },
    format,
    rounds: rounds ? Number(rounds) : null,
    simultaneous: values.has("simultaneous"),
    starts_at: start ? new Date(start).toISOString() : null,
    join_seconds: values.get("joinCount") * SECONDS_IN[values.get("joinUnit")],
    entry_code: values.get("entry_code").trim() || undefined,
    programs: values.has("programs"),
    rated: values.has("rated"),
  };
}
