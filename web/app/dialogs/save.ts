// The ways out for a game: the clipboard, or a file.

import { byId, html, onChoice, onPress, setEnabled, setText } from "../dom";
import type { Format, Game } from "../engine/protocol";
import type { Rules } from "../engine/rules";
import { messageOf } from "../words";

export class SaveDialog {
  private readonly text = byId<HTMLTextAreaElement>("saved");
  private readonly black = byId<HTMLInputElement>("black-name");
  private readonly white = byId<HTMLInputElement>("white-name");
  private format: Format = "txt";
  private game: Game = { moves: [] };
  private ply = 0;

  constructor(private readonly rules: Rules) {
    onChoice<Format>("format", (format) => {
      this.format = format;
      this.draw();
    });
    byId("names").addEventListener("input", () => this.draw());
    onPress("copy", () => this.copy());
    onPress("download", () => this.download());
  }

  /** `ply` is the position to save, if that is chosen rather than the game. */
  show({ game, ply }: { game: Game; ply: number }): void {
    this.game = game;
    this.ply = ply;
    this.black.value = game.black ?? "";
    this.white.value = game.white ?? "";
    this.draw();
    byId<HTMLDialogElement>("save-dialog").showModal();
  }

  private draw(): void {
    const { format } = this;
    const game =
      format === "obf"
        ? this.rules.timeline(this.game).pathTo(this.ply)
        : { ...this.game, black: this.black.value, white: this.white.value };
    let problem = "";
    try {
      this.text.value = this.rules.write(game, format);
    } catch (error) {
      this.text.value = "";
      problem = messageOf(error);
    }
    setText("save-problem", problem);
    setText("copy", "Copy");
    setEnabled("copy", !problem);
    setEnabled("download", !problem);
    byId("names").hidden = format === "txt" || format === "obf";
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
