// The games that have been played here, to go on with or to review.

import type { KeptGame, KeptGames } from "../state/kept_games";
import { byId, html, onPress, setChildren } from "../views/dom";
import { counted, SIDE_NAME } from "../views/words";

function row({ game, human, level, time }: KeptGame, index: number): HTMLElement {
  const sides = human === "both" ? "Two people" : `You as ${SIDE_NAME[human]}, at level ${level}`;
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const moves = counted(game.moves.filter((move) => move >= 0).length, "move");
  return html(
    "li",
    {},
    html(
      "button",
      { "data-index": index },
      html("span", {}, sides),
      html("span", { class: "note" }, `${when} · ${moves}`),
    ),
    html("button", { "data-index": index, "data-forget": true, class: "link" }, "Delete"),
  );
}

export function listenForKeptGames(kept: KeptGames, resume: (game: KeptGame) => void): void {
  let games: KeptGame[] = [];
  const draw = (): void => {
    games = kept.all();
    byId("kept").hidden = games.length === 0;
    setChildren(byId("kept-games"), games.map(row));
  };
  onPress("open", draw);
  onPress("kept-games", ({ index, forget }) => {
    if (forget) {
      kept.forget(games[Number(index)].game);
      draw();
    } else {
      byId<HTMLDialogElement>("open-dialog").close();
      resume(games[Number(index)]);
    }
  });
}
