// The player that this browser plays as: `{id, name, token}`, or null.

import { recall, remember } from "./storage.js";

/** Fires `forgotten` when what is on the screen belongs to a player who has gone. */
export const account = new EventTarget();

export const currentPlayer = () => recall("player");
export const keepPlayer = (player) => remember("player", player);

export function forgetPlayer() {
  remember("player", null);
  account.dispatchEvent(new Event("forgotten"));
}
