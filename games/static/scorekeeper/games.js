// What a phone knows of each game's rounds, so that it can check and list them with no connection.
// Every figure comes from the server, in `limits`, and the server has the last word.
//
// A round is its form's fields, whose names say which game it is of. `names` go by seat number.

import { fill, gettext } from "../site/words.js";
import * as abroasta from "./abroasta.js";
import * as president from "./president.js";

const GAMES = [president, abroasta];

const gameOf = (fields) => GAMES.find((game) => Object.keys(fields).some(game.isField));

export const isField = (name) => GAMES.some((game) => game.isField(name));

export const isBlank = (fields) => gameOf(fields)?.isBlank(fields) ?? true;

/** Why a round cannot have been played, or "". */
export const faultIn = (fields, names, limits) => gameOf(fields).faultIn(fields, names, limits);

/** Whether these rounds, which follow the sheet's last one, bring the session to its end. */
export const endsSession = (rounds, limits) => gameOf(rounds[0].fields).endsSession(rounds, limits);

/** A few words for each player. */
export function describe(fields, names) {
  const nameOf = (seat) =>
    names[seat] ?? fill(gettext("Seat %(number)s"), { number: Number(seat) + 1 });
  return gameOf(fields)?.describe(fields, Object.keys(names), nameOf) ?? [];
}
