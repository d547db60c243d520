// Who can be put in a seat, as options of a menu.

import { inWords } from "../ui/words.js";

export const DEFAULT_OPPONENT = "bot:greedy";

export const botOptions = (bots) => bots.map(({ name }) => [`bot:${name}`, `${inWords(name)} bot`]);
