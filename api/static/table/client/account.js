// The player that this browser plays as: `{id, name, token}`, or null.

import { recall, remember } from "./storage.js";

export const currentPlayer = () => recall("player");
export const keepPlayer = (player) => remember("player", player);
export const forgetPlayer = () => remember("player", null);
