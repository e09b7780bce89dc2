// The engine at the other side of the board: its moves, its hints and its random openings.

import { HINT_NODES } from "../analysis/effort";
import { Task } from "../analysis/task";
import type { BackgroundEngine } from "../engine/background";
import { type Analysis, type Move, PASS, type Path, type Position } from "../engine/protocol";
import { randomSeed } from "../state/session";

/** A quicker answer would come before the discs have finished turning. */
const PAUSE_MS = 600;
/** Long enough to read that there was a pass. */
const PAUSE_AFTER_PASS_MS = 1500;

export interface Turn {
  path: Path;
  position: Position;
  level: number;
  seed: number;
}

export class Opponent {
  private readonly task: Task;
  /** The best move of the search under way. */
  private bestSoFar?: Move;
  private hint?: { key: string; analysis: Analysis };
  private dealing = false;

  constructor(
    private readonly engine: BackgroundEngine,
    private readonly onNews: () => void,
  ) {
    this.task = new Task(onNews);
  }

  get busy(): boolean {
    return this.task.running;
  }

  /** Calls `play` when it has chosen, unless it is given something else to do first. */
  move({ path, position, level, seed }: Turn, play: (move: Move) => void): void {
    this.task.ensure(`move ${position.key} ${level} ${seed}`, async (signal) => {
      this.bestSoFar = undefined;
      const favour = (move: Move): void => {
        this.bestSoFar = move;
        this.onNews();
      };
      const onProgress = ({ lines }: Analysis): void => favour(lines[0].move);
      const passed = path.moves.at(-1) === PASS;
      const pause = new Promise((resolve) => setTimeout(resolve, passed ? PAUSE_AFTER_PASS_MS : PAUSE_MS));
      const move = await this.engine.ask("move", { path, level, seed }, { signal, onProgress });
      favour(move);
      await pause;
      if (!signal.aborted) play(move);
    });
  }

  /** What it would play if it were stopped now. */
  get hastyMove(): Move | undefined {
    return this.busy ? this.bestSoFar : undefined;
  }

  advise(path: Path, { key }: Position): void {
    this.dealing = false;
    this.task.ensure(`hint ${key}`, async (signal) => {
      this.hint = { key, analysis: await this.engine.ask("hint", { path, nodes: HINT_NODES }, { signal }) };
    });
  }

  hintFor({ key }: Position): Analysis | undefined {
    return this.hint?.key === key ? this.hint.analysis : undefined;
  }

  /** Calls `begin` with a random opening, unless it is given something else to do first. */
  deal(begin: (moves: Move[]) => void): void {
    this.rest();
    this.dealing = true;
    this.task.ensure("opening", async (signal) => {
      begin(await this.engine.ask("opening", { seed: randomSeed() }, { signal }));
    });
  }

  /** What it is doing for the player, if anything. */
  get errand(): string | undefined {
    if (!this.busy) return undefined;
    return this.dealing ? "Looking for a level opening…" : "Looking for a hint…";
  }

  rest(): void {
    this.task.reset();
    this.bestSoFar = undefined;
    this.hint = undefined;
    this.dealing = false;
  }
}
