// Finding a player by name: as a page, and as a dialog.

import { currentPlayer, isMe } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { pause } from "../client/visit.js";
import { answerOf, closeButton, openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { textField } from "../ui/fields.js";
import { heading, setTitle, topBar } from "../ui/frame.js";
import { challengeLink } from "../ui/links.js";
import { linkedName, nameTag, programTag, withTag } from "../ui/names.js";
import { dateOf } from "../ui/words.js";

const ROWS = 10;
const TYPING_MS = 150;
const NO_SUCH_TAG = "Nobody was found. A tag goes after the whole name.";

export function searchPage(root) {
  setTitle("Find a player");
  const challenge = (player) =>
    h("a.button", { href: challengeLink(player.id), ...labelled(player) }, "Challenge");
  const own = currentPlayer();
  const hint = own && h("small", "Friends can find you as ", h("bdi", own.name), " ", nameTag(own));
  const content = [heading("Find a player"), search(linkedName, challenge), hint];
  root.replaceChildren(topBar(), h("main.sheet", content));
}

/** Gives the player, or undefined if the dialog is closed without one. */
export async function choosePlayer() {
  let chosen;
  function challenge(player) {
    function onclick() {
      chosen = player;
      dialog.close();
    }
    return h("button", { onclick, ...labelled(player) }, "Challenge");
  }
  const nameOf = ({ name }) => h("bdi.name", name);
  const content = search(nameOf, challenge);
  const dialog = openDialog("Challenge a player", content, [closeButton("Cancel")]);
  dialog.querySelector("input").focus();
  await answerOf(dialog);
  return chosen;
}

const labelled = (player) => ({ "aria-label": `Challenge ${withTag(player)}` });

/** One of a list of players, with what tells them from their namesakes. */
export function playerRow(player, name, action) {
  const tags = h("small", nameTag(player), " ", programTag(player));
  return h(
    "li",
    { "data-key": player.id },
    h("span.summary", name, tags, h("small", `Since ${dateOf(player.created_at)}`)),
    action,
  );
}

function search(nameOf, actionOf) {
  const [list, status] = [h("ul.guests.players"), h("p.muted", { role: "status" })];
  const more = h("button.quiet", { hidden: true, onclick: () => show(wanted + ROWS) }, "Show more");
  const field = textField("Name", {
    type: "search",
    placeholder: "Ada, or Ada #k3v6x2",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    oninput: () => show(ROWS),
  });
  let wanted = ROWS;

  const refresh = oneAtATime(async () => {
    await pause(TYPING_MS);
    const typed = field.querySelector("input").value.trim();
    const found = typed ? await playersCalled(typed, wanted + 1) : [];
    const row = (player) =>
      playerRow(player, nameOf(player), isMe(player.id) ? h("span.tag", "you") : actionOf(player));
    patch(list, found.slice(0, wanted).map(row));
    const none = typed.includes("#") ? NO_SUCH_TAG : "Nobody has a name that begins so.";
    patch(status, Boolean(typed) && found.length === 0 && none);
    more.hidden = found.length <= wanted;
  });

  function show(count) {
    wanted = count;
    return refresh();
  }

  return h("div.search", field, list, status, more);
}

/** What ends like a tag is taken as one first, or a name could pass for another player's tag. */
async function playersCalled(typed, count) {
  const [, name, tag] = /^(.+?)\s*#([a-z0-9]{1,6})?$/i.exec(typed) ?? [];
  const tagged = name ? await firstPlayers({ name, tag }, count) : [];
  return tagged.length > 0 ? tagged : firstPlayers({ name: typed }, count);
}

async function firstPlayers({ name, tag }, count) {
  const [found, query] = [[], { name: [...name].slice(0, 64).join(""), tag, limit: count }];
  while (query.cursor !== null && found.length < count) {
    const page = await api.searchPlayers(query);
    found.push(...page.items);
    query.cursor = page.next;
  }
  return found;
}
