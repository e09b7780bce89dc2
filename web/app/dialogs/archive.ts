// Choosing one game of many.

import { byId, html, onPress, setChildren, setText } from "../dom";
import type { Archive, Game } from "../engine/protocol";
import { counted, occasion, players, score } from "../words";

const GAMES_SHOWN = 100;

/** Without case or accents. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export class ArchiveDialog {
  private readonly dialog = byId<HTMLDialogElement>("archive-dialog");
  private readonly filter = byId<HTMLInputElement>("archive-filter");
  private games: Game[] = [];
  private searchable: string[] = [];

  constructor(
    private readonly squares: number,
    choose: (game: Game) => void,
  ) {
    byId("choose").hidden = true;
    this.filter.addEventListener("input", () => this.draw());
    onPress("choose", () => this.show());
    onPress("archive-games", ({ index }) => {
      this.dialog.close();
      choose(this.games[Number(index)]);
    });
  }

  hold({ games, problems }: Archive): void {
    this.games = games;
    this.searchable = games.map((game) => plain(`${game.black ?? ""} ${game.white ?? ""} ${occasion(game)}`));
    this.filter.value = "";
    byId("choose").hidden = games.length < 2;
    const more = problems.length > 1 ? `\n…and ${counted(problems.length - 1, "more problem")}.` : "";
    setText("archive-problem", problems.length > 0 ? `Left out: ${problems[0]}${more}` : "");
  }

  show(): void {
    this.draw();
    this.dialog.showModal();
  }

  private draw(): void {
    const words = plain(this.filter.value).split(/\s+/);
    const found = [...this.games.keys()].filter((index) =>
      words.every((word) => this.searchable[index].includes(word)),
    );
    const cut = found.length > GAMES_SHOWN ? `; the first ${GAMES_SHOWN} are shown` : "";
    setText("archive-count", counted(found.length, "game") + cut);
    setChildren(
      byId("archive-games"),
      found.slice(0, GAMES_SHOWN).map((index) => this.row(index)),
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
      html("span", {}, game.result !== undefined && score(game.result, this.squares)),
      html("span", { class: "note" }, notes.filter(Boolean).join(" · ")),
    );
    return html("li", {}, button);
  }
}
