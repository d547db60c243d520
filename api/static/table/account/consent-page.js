// Where an app sends a player for their consent. Any app can call itself anything, so the page
// names only the origin that will get the token.

import { currentPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { h } from "../ui/dom.js";
import { heading, messagePage, setTitle, topBar } from "../ui/frame.js";
import { DEVICE_LINK } from "../ui/links.js";
import { playerForm, signUpFields } from "./sign-up.js";

const FAULTY = "This app's request is faulty";
const READ = "See your games, the cards in your hand, and your notices";
const PLAY = "Start, join, play and resign games as you, which can change your rating";

export async function consentPage(root, { query }) {
  let consent;
  try {
    consent = await api.checkAuthorization(`${query}`);
  } catch (error) {
    if (error.code !== "invalid_request") throw error;
    return messagePage(root, FAULTY, error.message);
  }
  const { origin, scopes, error, refusal_url } = consent;
  if (error) {
    const back = h("a.button.origin", { href: refusal_url }, `Back to ${origin}`);
    return messagePage(root, FAULTY, error, back);
  }

  const allow = async () => location.replace((await api.authorize(`${query}`)).url);
  const deny = () => location.replace(refusal_url);
  const [player, server] = [currentPlayer(), await api.server()];
  setTitle("Let an app in");
  root.replaceChildren(
    topBar(),
    h(
      "main.sheet.consent",
      heading("Let this app in?"),
      h("p", origin.endsWith(":") && "The app that opens links to ", h("b.origin", origin)),
      h(
        "p",
        "It asks to use your account",
        player && [", ", h("b", h("bdi", player.name)), ","],
        " for a year, to:",
      ),
      h("ul", h("li", READ), scopes.includes("play") && h("li", PLAY)),
      h(
        "p.muted",
        "It cannot rename or delete you, or lock you out. You can revoke it under Account. Nobody has checked this app, so allow it only if you trust it.",
      ),
      playerForm(
        allow,
        !player && newcomerFields(server, `${DEVICE_LINK}?${query}`),
        h(
          "div.buttons",
          h("button", { type: "button", onclick: deny }, "Deny"),
          h("button.primary", "Allow"),
        ),
      ),
    ),
  );
}

function newcomerFields(server, signInLink) {
  const signIn = h("a", { href: signInLink }, "Sign in");
  return [
    h("p", "Do you play here already? ", signIn, ". If not, choose a name."),
    signUpFields(server, signInLink),
  ];
}
