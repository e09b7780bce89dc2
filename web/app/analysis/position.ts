// What the engine makes of the position on the board: every move's value, and the network's own output.

import type { BackgroundEngine } from "../engine/background";
import type { Analysis, NetworkOutput, Path, Position } from "../engine/protocol";
import { POSITION_ROUNDS, solvedEmpties, TO_THE_END } from "./effort";
import { Task } from "./task";

export interface Findings {
  analysis?: Analysis;
  network?: NetworkOutput;
  /** How many of POSITION_ROUNDS are done. */
  rounds: number;
}

export class PositionAnalyser {
  private readonly known = new Map<string, Findings>();
  private readonly task: Task;
  /** The key of the position that the user wants searched without limit. */
  private unlimited?: string;

  constructor(
    private readonly engine: BackgroundEngine,
    private readonly onNews: () => void,
  ) {
    this.task = new Task(onNews);
  }

  get running(): boolean {
    return this.task.running;
  }

  of({ key }: Position): Findings {
    const findings = this.known.get(key) ?? { rounds: 0 };
    this.known.set(key, findings);
    return findings;
  }

  /** Keeps whichever looks further: this, or what is known of the position already. */
  learn(position: Position, analysis: Analysis): void {
    const findings = this.of(position);
    const shallower = !analysis.exact && analysis.depth < (findings.analysis?.depth ?? 0);
    if (shallower || findings.analysis?.exact) return;
    findings.analysis = analysis;
    this.onNews();
  }

  /** Turns to this position. Without `search`, only the network is asked. */
  look(path: Path, position: Position, search: boolean): void {
    if (position.key !== this.unlimited) this.unlimited = undefined;
    this.task.ensure(`${position.key} ${search}`, async (signal) => {
      if (position.over) return;
      const findings = this.of(position);
      findings.network ??= await this.engine.ask("network", { path }, { signal });
      this.onNews();
      if (search) await this.search(path, position, signal);
    });
  }

  /** Takes effect at the next look(). */
  deepen(position: Position): void {
    this.unlimited = position.key;
    this.task.reset();
  }

  stop(): void {
    this.task.stop();
  }

  rest(): void {
    this.task.reset();
  }

  private async search(path: Path, position: Position, signal: AbortSignal): Promise<void> {
    const findings = this.of(position);
    const onProgress = (analysis: Analysis): void => this.learn(position, analysis);
    const round = async (nodes: number): Promise<void> => {
      if (findings.analysis?.exact || (findings.analysis?.book && nodes !== TO_THE_END)) return;
      onProgress(await this.engine.ask("analyse", { path, nodes }, { signal, onProgress }));
    };
    const toTheEnd = this.unlimited !== undefined || position.empties <= solvedEmpties(position.cells.length);
    const rounds = toTheEnd ? 1 : POSITION_ROUNDS.length;
    for (; findings.rounds < rounds; findings.rounds++) await round(POSITION_ROUNDS[findings.rounds]);
    if (toTheEnd) await round(TO_THE_END);
  }
}
