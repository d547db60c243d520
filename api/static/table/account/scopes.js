// What a token may do, in a player's words.

import { dateOf } from "../ui/words.js";

export const SCOPE_LABELS = { read: "See my games", play: "Play for me", account: "Do everything" };

/** Only such a token can sign another device in. */
export const isWayIn = ({ scopes, expires_at }) => scopes.includes("account") && !expires_at;

export function termsOf({ scopes, created_at, expires_at }) {
  const greatest = Object.keys(SCOPE_LABELS).findLast((scope) => scopes.includes(scope));
  const until = expires_at ? ` to ${dateOf(expires_at)}` : "";
  return `May ${SCOPE_LABELS[greatest].toLowerCase()} · from ${dateOf(created_at)}${until}`;
}
