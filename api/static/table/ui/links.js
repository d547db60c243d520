// The addresses of the pages, and handing one to somebody else.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { showMessage } from "./notices.js";

export const LOBBY_LINK = "#/";
export const NEW_GAME_LINK = "#/new";
export const gameLink = (id) => `#/games/${id}`;

export function replayLink(id, position) {
  return `${gameLink(id)}/replay${position ? `?${new URLSearchParams(position)}` : ""}`;
}

export function goTo(link) {
  location.hash = link;
}

export const fullUrl = (link) => new URL(link, location.href).href;

export function linkField(link) {
  const onclick = ({ target }) => target.select();
  return h("input", { readonly: true, value: fullUrl(link), "aria-label": "Link", onclick });
}

export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(fullUrl(link));
    showMessage("Link copied.");
  } catch {
    // A page that came over plain http has no clipboard.
    openDialog("Copy this link", linkField(link)).querySelector("input").select();
  }
}
