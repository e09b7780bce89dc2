// The ways out for a game: the clipboard, or a file.

import type { Format, Game } from "../engine/protocol";
import type { Rules } from "../engine/rules";
import type { Shown } from "../modes/mode";
import { byId, html, onChoice, onPress, setChoice, setEnabled, setText } from "../views/dom";
import { messageOf, players } from "../views/words";

/** What to save while a variation is on the board. */
type Part = "game" | "variation";

export class SaveDialog {
  private readonly text = byId<HTMLTextAreaElement>("saved");
  private readonly black = byId<HTMLInputElement>("black-name");
  private readonly white = byId<HTMLInputElement>("white-name");
  private format: Format = "txt";
  private shown: Shown = { game: { moves: [] }, path: { moves: [] } };
  private part: Part = "game";

  constructor(private readonly rules: Rules) {
    onChoice<Format>("format", (format) => {
      this.format = format;
      this.draw();
    });
    onChoice<Part>("part", (part) => {
      this.part = part;
      this.draw();
    });
    byId("names").addEventListener("input", () => this.draw());
    onPress("copy", () => this.copy());
    onPress("download", () => this.download());
  }

  show(shown: Shown): void {
    this.shown = shown;
    this.part = "game";
    this.black.value = shown.game.black ?? "";
    this.white.value = shown.game.white ?? "";
    this.draw();
    byId<HTMLDialogElement>("save-dialog").showModal();
  }

  /** A variation is nobody's game, so it has no players and no result, and says where it came from. */
  private chosen(): Game {
    const { game, path, variation } = this.shown;
    if (this.format === "obf") return path;
    if (!variation || this.part === "game")
      return { ...game, black: this.black.value, white: this.white.value };
    const from = this.rules.timeline(game).moveNumber(variation.from);
    return { ...variation.game, event: `Variation from move ${from} of ${players(game)}` };
  }

  private draw(): void {
    const { format, part } = this;
    const variations = part === "game" && format !== "obf" ? (this.shown.variations ?? []) : [];
    const branches = format === "pgn" || format === "sgf";
    let problem = "";
    try {
      this.text.value = this.rules.write(
        this.chosen(),
        variations.map(({ game }) => game.moves),
        format,
      );
    } catch (error) {
      this.text.value = "";
      problem = messageOf(error);
    }
    setText("save-problem", problem);
    setText("copy", "Copy");
    setEnabled("copy", !problem);
    setEnabled("download", !problem);
    setChoice("part", part);
    byId("part").hidden = !this.shown.variation || format === "obf";
    byId("names").hidden = format === "txt" || format === "obf" || part === "variation";
    byId("save-note").hidden = variations.length === 0 || branches;
  }

  private async copy(): Promise<void> {
    this.text.select();
    try {
      await navigator.clipboard.writeText(this.text.value);
      setText("copy", "Copied");
    } catch {
      setText(
        "save-problem",
        "The browser keeps this page from the clipboard. The text is selected for you to copy.",
      );
    }
  }

  /** Swedish dates are ISO 8601's, in local time. */
  private download(): void {
    const href = URL.createObjectURL(new Blob([this.text.value], { type: "application/octet-stream" }));
    html("a", { href, download: `game-${new Date().toLocaleDateString("sv")}.${this.format}` }).click();
  }
}
