// The ways in which a browser stops being a player. Each asks first.

import { currentPlayer, forgetPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { unlessRefused } from "../client/request.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { messagePage } from "../ui/frame.js";
import { dateOf, listOf } from "../ui/words.js";
import { isWayIn } from "./scopes.js";

const ownName = () => h("bdi", currentPlayer().name);
const LAST_WAY_IN =
  "This browser is the only way into the account. Its games and ratings will be out of your reach for good.";

/** Says what other ways into the account there are, and asks whether to sign out. */
export async function mayLeave() {
  const [others, recovery] = await Promise.all([otherWaysIn(), api.recovery()]);
  if (others.length === 0 && !recovery.created_at) {
    return mayGiveUp(`${LAST_WAY_IN} To keep it, get a recovery code or add another device first.`);
  }
  const labels = listOf(others.map(({ label }) => `“${label}”`));
  const consequence = others.length
    ? `To come back you need a code from another device or token. The account has ${labels}.`
    : `To come back you need your recovery code of ${dateOf(recovery.created_at)}. Make sure that you have it.`;
  return confirmed(["Sign out as ", ownName(), "?"], consequence, "Sign out");
}

const isOtherWayIn = (token) => isWayIn(token) && !token.current;
const otherWaysIn = async () => (await api.tokens()).filter(isOtherWayIn);

const mayGiveUp = (consequence) =>
  confirmed(["Give up ", ownName(), "?"], consequence, "Give up the account");

/** Left in the list, this browser's token would look like a way in. The last one has to stay. */
export async function revokeOwnToken() {
  const tokens = await api.tokens();
  if (!tokens.some(isOtherWayIn)) return;
  await api
    .revokeToken(tokens.find(({ current }) => current).id)
    .catch(unlessRefused("unauthorized"));
}

export async function signOut() {
  if (!(await mayLeave())) return;
  await revokeOwnToken();
  forgetPlayer();
}

export async function deleteAccount() {
  const consequence =
    "Your unfinished games are resigned, your tokens end, and your name leaves every game, list and board. " +
    "It leaves signed records too, unless their game began under Rommi 0.2 or earlier. This cannot be undone.";
  if (!(await confirmed(["Delete ", ownName(), "?"], consequence, "Delete for good"))) return;
  await api.deleteMe();
  forgetPlayer();
}

export function bannedPage(root) {
  async function onclick() {
    const consequence =
      "Unless another device has the account, you cannot come back to it if the ban is lifted.";
    if (await mayGiveUp(consequence)) forgetPlayer();
  }
  const text = [
    "The operator has banned ",
    ownName(),
    ". If the ban is lifted, you can play on in this browser.",
  ];
  messagePage(root, "This account is banned", text, h("button.quiet", { onclick }, "Sign out"));
}
