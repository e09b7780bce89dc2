// The board: an ARIA grid of squares, each with a disc and room for a mark.

import type { Board, Move } from "../engine/protocol";
import type { Rules } from "../engine/rules";
import { byId, classes, html, setChildren } from "./dom";

const FLIP_STAGGER_MS = 55;
const COLOURS: Record<string, string | undefined> = { X: "black", O: "white" };

export interface Mark {
  /** Its classes in board.css. */
  kind: string;
  text?: string;
  /** From 0 to 1. */
  weight?: number;
  /** For a screen reader. */
  spoken?: string;
}

export interface BoardScene extends Board {
  /** The squares that can be played now. */
  legal: Move[];
  marks: Map<Move, Mark>;
  last?: Move;
  /** In a review, the game's next move. */
  played?: Move;
  editing?: boolean;
}

export class BoardView {
  private readonly element = byId("board");
  private readonly size: number;
  /** The one square that Tab stops at. */
  private cursor: Move;
  private scene?: BoardScene;
  /** The key before this one, for rows of two digits. */
  private lastKey = "";

  constructor(
    private readonly rules: Rules,
    choose: (square: Move) => void,
  ) {
    this.size = rules.about.size;
    this.cursor = (this.size / 2 - 1) * (this.size + 1);
    this.element.style.setProperty("--size", String(this.size));
    // A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("click", ({ target }) => {
      const square = (target as Element).closest<HTMLElement>(".square")?.dataset.square;
      if (square) choose(Number(square));
    });
    this.element.addEventListener("focusin", ({ target }) => {
      this.cursor = Number((target as HTMLElement).dataset.square);
      if (this.scene) this.draw(this.scene);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const square = this.squareForKey(event.key);
      this.lastKey = event.key;
      if (square !== undefined) this.focus(square);
      else if (event.key === "Enter" || event.key === " ") choose(this.cursor);
      else return;
      event.preventDefault();
    });
  }

  focus(square = this.cursor): void {
    byId(`square-${this.rules.squareName(square)}`).focus();
  }

  draw(scene: BoardScene): void {
    this.scene = scene;
    this.element.classList.toggle("editing", scene.editing === true);
    this.element.classList.toggle("white-to-move", scene.side === "white");
    const indexes = [...Array(this.size).keys()];
    const row = (line: number): HTMLElement =>
      html(
        "div",
        { class: "row", role: "row" },
        ...indexes.map((column) => this.square(scene, line, column)),
      );
    setChildren(this.element, indexes.map(row));
  }

  private square(scene: BoardScene, row: number, column: number): HTMLElement {
    const square = row * this.size + column;
    const name = this.rules.squareName(square);
    const colour = COLOURS[scene.cells[square]];
    const mark = scene.marks.get(square);
    const legal = scene.legal.includes(square);
    const last = square === scene.last;
    const played = square === scene.played;
    const star = this.size >= 8 && [row, column].every((line) => line === 2 || line === this.size - 2);
    const spoken = [name, colour ?? "empty", last && "last move", legal && "legal move", mark?.spoken];
    const decoration = (kind: string, text?: string, style?: string): HTMLElement =>
      html("span", { class: kind, style, "aria-hidden": true }, text);
    return html(
      "div",
      {
        id: `square-${name}`,
        class: classes(
          "square",
          colour,
          legal && "legal",
          last && "last",
          played && "played",
          star && "star",
        ),
        role: "gridcell",
        tabindex: square === this.cursor ? 0 : -1,
        "aria-label": [...spoken, played && "played in the game"].filter(Boolean).join(", "),
        "data-square": square,
      },
      decoration("disc", undefined, `--delay: ${this.distance(square, scene.last) * FLIP_STAGGER_MS}ms`),
      row === 0 && decoration("coordinate column", name[0]),
      column === 0 && decoration("coordinate line", name.slice(1)),
      mark && decoration(`mark ${mark.kind}`, mark.text, `--weight: ${mark.weight ?? 1}`),
    );
  }

  /** In king's moves, so that discs turn over outwards from the one just placed. */
  private distance(square: Move, from = square): number {
    const rows = Math.floor(square / this.size) - Math.floor(from / this.size);
    return Math.max(Math.abs(rows), Math.abs((square % this.size) - (from % this.size)));
  }

  /** Arrows move by a square; a letter goes to its column and a number to its row. */
  private squareForKey(key: string): Move | undefined {
    let row = Math.floor(this.cursor / this.size);
    let column = this.cursor % this.size;
    if (key === "ArrowUp") row--;
    else if (key === "ArrowDown") row++;
    else if (key === "ArrowLeft") column--;
    else if (key === "ArrowRight") column++;
    else if (key === "Home") column = 0;
    else if (key === "End") column = this.size - 1;
    else if (/^[a-p]$/i.test(key)) column = key.toLowerCase().charCodeAt(0) - 97;
    else if (this.lastKey === "1" && /^[0-9]$/.test(key) && Number(key) + 10 <= this.size)
      row = Number(key) + 9;
    else if (/^[0-9]$/.test(key)) row = (Number(key) || 10) - 1;
    else return undefined;
    const onBoard = [row, column].every((line) => line >= 0 && line < this.size);
    return onBoard ? row * this.size + column : this.cursor;
  }
}
