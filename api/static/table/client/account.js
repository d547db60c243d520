// The player that this browser plays as: `{id, name, token}`, or null.

import { onChangeElsewhere, recall, remember } from "./storage.js";

/** Fires `change` when the player is signed out, or another tab has signed somebody up. */
export const account = new EventTarget();
const announce = () => account.dispatchEvent(new Event("change"));
onChangeElsewhere("player", announce);

export const currentPlayer = () => recall("player");
export const isMe = (playerId) => playerId === currentPlayer()?.id;

export function keepPlayer({ id, name }, token = currentPlayer().token) {
  dismissLoss();
  remember("player", { id, name, token });
}

export function forgetPlayer() {
  remember("player", null);
  announce();
}

/** The server has refused the token. The name is kept until the player has been told. */
export function losePlayer() {
  remember("lost", currentPlayer().name);
  forgetPlayer();
}

export const lostName = () => recall("lost");
export const dismissLoss = () => remember("lost", null);
