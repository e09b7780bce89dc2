// Choosing one game of many.

import type { Archive, Game } from "../engine/protocol";
import { byId, html, onPress, setChildren, setText } from "../views/dom";
import { counted, occasion, players, recordedResult } from "../views/words";

/** The list grows by so many as it is scrolled. */
const GAMES_AT_A_TIME = 100;
const PROBLEMS_SHOWN = 3;

/** Without case or accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export class ArchiveDialog {
  private readonly dialog = byId<HTMLDialogElement>("archive-dialog");
  private readonly filter = byId<HTMLInputElement>("archive-filter");
  private games: Game[] = [];
  private searchable: string[] = [];
  private shown = GAMES_AT_A_TIME;

  constructor(
    private readonly squares: number,
    choose: (game: Game) => void,
    drill: (problems: Game[]) => void,
  ) {
    const list = byId("archive-games");
    const showGames = (count: number): void => {
      this.shown = count;
      this.draw();
    };
    byId("choose").hidden = true;
    this.filter.addEventListener("input", () => showGames(GAMES_AT_A_TIME));
    list.addEventListener("scroll", () => {
      if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) showGames(this.shown + GAMES_AT_A_TIME);
    });
    onPress("archive-drill", () => {
      this.dialog.close();
      drill(this.games);
    });
    onPress("choose", () => this.show());
    onPress("archive-games", ({ index }) => {
      this.dialog.close();
      choose(this.games[Number(index)]);
    });
  }

  hold({ games, problems }: Archive): void {
    this.games = games;
    this.searchable = games.map((game) => plain(`${game.black ?? ""} ${game.white ?? ""} ${occasion(game)}`));
    this.shown = GAMES_AT_A_TIME;
    byId("archive-drill").hidden = games.some((game) => game.result !== undefined);
    this.filter.value = "";
    byId("choose").hidden = games.length < 2;
    const lines = problems.slice(0, PROBLEMS_SHOWN).map((problem) => `Left out: ${problem}`);
    if (problems.length > lines.length)
      lines.push(`…and ${counted(problems.length - lines.length, "more game")}.`);
    setText("archive-problem", lines.join("\n"));
  }

  show(): void {
    this.draw();
    this.dialog.showModal();
  }

  private draw(): void {
    const words = plain(this.filter.value).split(/\s+/);
    const found = [...this.games.keys()].filter((index) =>
      words.every((word) => this.searchable[index].includes(word) || word === String(index + 1)),
    );
    setText("archive-count", counted(found.length, "game"));
    setChildren(
      byId("archive-games"),
      found.slice(0, this.shown).map((index) => this.row(index)),
    );
  }

  private row(index: number): HTMLElement {
    const game = this.games[index];
    const placed = game.moves.filter((move) => move >= 0).length;
    const notes = [`No. ${index + 1}`, occasion(game), placed > 0 ? counted(placed, "move") : "a position"];
    const button = html(
      "button",
      { "data-index": index },
      html("span", {}, players(game)),
      html("span", { class: "result" }, recordedResult(game, this.squares)),
      html("span", { class: "note" }, notes.filter(Boolean).join(" · ")),
    );
    return html("li", {}, button);
  }
}
