// The addresses of the pages, and handing one to somebody else.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { showMessage } from "./notices.js";

export const LOBBY_LINK = "#/";
export const NEW_GAME_LINK = "#/new";
export const NEW_TOURNAMENT_LINK = "#/tournaments/new";
export const ACCOUNT_LINK = "#/account";
export const SEARCH_LINK = "#/players";
export const DEVICE_LINK = "#/device";
export const consentLink = (query) => `#/authorize?${query}`;
export const playerLink = (id) => `#/players/${id}`;
export const challengeLink = (id) => `${NEW_GAME_LINK}?challenge=${id}`;
export const gameLink = (id) => `#/games/${id}`;
export const tournamentLink = (id) => `#/tournaments/${id}`;

/** Without `terms`, it is for the usual game. */
export function seekLink({ variant, programs, terms }) {
  const query = [
    programs && "programs",
    terms && new URLSearchParams({ terms: JSON.stringify(terms) }),
  ].filter(Boolean);
  return `#/seek/${variant}${query.length ? `?${query.join("&")}` : ""}`;
}

export function replayLink(id, position) {
  return `${gameLink(id)}/replay${position ? `?${new URLSearchParams(position)}` : ""}`;
}

export function goTo(link) {
  location.hash = link;
}

/** Goes there in place of this page, which Back then skips. `state` becomes `history.state`. */
export function redirect(link, state = null) {
  history.replaceState(state, "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export const fullUrl = (link) => new URL(link, location.href).href;

export const linkField = (link) => copyField("Link", fullUrl(link));
export const copyLink = (link) => copy("Link", fullUrl(link));

/** A read-only field with a button that copies it. */
export function copyField(label, value) {
  const button = h(
    "button",
    { type: "button", onclick: () => copy(label, value) },
    `Copy ${label.toLowerCase()}`,
  );
  return h("div.share", selectable(label, value), button);
}

function selectable(label, value) {
  const onclick = ({ target }) => target.select();
  return h("input", { readonly: true, value, "aria-label": label, onclick });
}

async function copy(label, value) {
  try {
    await navigator.clipboard.writeText(value);
    showMessage(`${label} copied.`);
  } catch {
    // A page that came over plain http has no clipboard.
    const dialog = openDialog(`Copy this ${label.toLowerCase()}`, selectable(label, value));
    dialog.querySelector("input").select();
  }
}
