// A game in one click, against a person or a bot, or to learn with hints.

import { playerForm, signUpFields } from "../account/sign-up.js";
import { showRules } from "../board/rules-dialog.js";
import { createGame } from "../client/seating.js";
import { h } from "../ui/dom.js";
import { checkbox, select } from "../ui/fields.js";
import { NEW_GAME_LINK, gameLink, goTo, seekLink } from "../ui/links.js";
import { keepChoices } from "./choices.js";
import { botOptions } from "./opponents.js";

export function quickStart(variants, bots, server, last) {
  function onchange({ target }) {
    const { variant, programs, bot } = Object.fromEntries(new FormData(target.form));
    keepChoices({ variant, programs, bot });
  }

  async function play(values) {
    const { against, variant, programs, bot } = Object.fromEntries(values);
    if (against === "person") return goTo(seekLink({ variant, programs }));
    const { min_seats } = variants.find(({ name }) => name === variant);
    const seats = ["me", ...Array(min_seats - 1).fill(bot)];
    const game = await createGame({ variant, seats, rated: against === "bot" });
    goTo(gameLink(game.id));
  }

  const games = variants.map(({ name, title }) => [name, title]);
  const playButton = (value) => h("button.primary", { name: "against", value }, `Play a ${value}`);
  return playerForm(
    play,
    h(
      "div.quick-start",
      { onchange },
      signUpFields(server),
      select({ name: "variant", "aria-label": "Variant" }, games, last.variant),
      h("a.button", { href: NEW_GAME_LINK }, "Set up a table"),
      playButton("person"),
      h("label.tagged", checkbox("programs", Boolean(last.programs)), "Or a program"),
      playButton("bot"),
      select({ name: "bot", "aria-label": "Bot" }, botOptions(bots), last.bot),
      h("button", { name: "against", value: "learn" }, "Learn"),
      h("small.tagged", "Against that bot, unrated, with hints"),
    ),
    h("p.how-to-play", "How to play: ", variants.map(rulesLink)),
  );
}

function rulesLink({ name, title }) {
  const onclick = () => showRules(name);
  return h("button.link", { type: "button", "aria-label": `How to play ${title}`, onclick }, title);
}
