// The player that this browser plays as: `{id, name, token}`, or null.

import { recall, remember } from "./storage.js";

/** Fires `forgotten` when the player is signed out, so that the page can be drawn again. */
export const account = new EventTarget();

export const currentPlayer = () => recall("player");
export const keepPlayer = (player) => remember("player", player);

export function forgetPlayer() {
  remember("player", null);
  account.dispatchEvent(new Event("forgotten"));
}
