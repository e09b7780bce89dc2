// The review of a whole game: a quick sketch of every move, then the ending solved, then the rest in earnest.

import type { BackgroundEngine } from "../engine/background";
import type { Judgement, Move, Side } from "../engine/protocol";
import type { Timeline } from "../engine/timeline";
import { LONG_REVIEW_EMPTIES, SKETCH_NODES, solvedEmpties, TO_THE_END } from "./effort";
import type { PositionAnalyser } from "./position";
import { Task } from "./task";

interface Job {
  ply: number;
  stage: "sketch" | "solve" | "review";
}

/** Black's margin. */
export interface Value {
  margin: number;
  exact: boolean;
}

export function lossOf({ best, played }: Judgement): number {
  return best.discs - played.discs;
}

export function valueFor(side: Side, discs: number, exact: boolean): Value {
  return { margin: side === "black" ? discs : -discs, exact };
}

function jobsFor(timeline: Timeline): Job[] {
  const plies = timeline.placements;
  const solved = solvedEmpties(timeline.positions[0].cells.length);
  const within = (stage: Job["stage"], least: number, most: number): Job[] =>
    plies
      .filter((ply) => timeline.positions[ply].empties > least && timeline.positions[ply].empties <= most)
      .map((ply) => ({ ply, stage }));
  // Backwards, what is found later in the game speeds up the rest.
  return [
    ...within("sketch", 0, Infinity),
    ...within("solve", 0, solved).reverse(),
    ...within("review", LONG_REVIEW_EMPTIES, Infinity).reverse(),
    ...within("review", solved, LONG_REVIEW_EMPTIES).reverse(),
  ];
}

function keyOf(timeline: Timeline, ply: number): string {
  const move: Move = timeline.game.moves[ply];
  return `${timeline.positions[ply].key} ${move}`;
}

export class GameReviewer {
  private readonly known = new Map<string, { judgement: Judgement; final: boolean }>();
  private readonly task: Task;

  constructor(
    private readonly engines: BackgroundEngine[],
    /** It is told every move's value, so that stepping through the game shows them at once. */
    private readonly analyser: PositionAnalyser,
    private readonly onNews: () => void,
  ) {
    this.task = new Task(onNews);
  }

  get running(): boolean {
    return this.task.running;
  }

  judgement(timeline: Timeline, ply: number): Judgement | undefined {
    return this.known.get(keyOf(timeline, ply))?.judgement;
  }

  /** The same, but none for a move that its player did not choose. */
  verdict(timeline: Timeline, ply: number): Judgement | undefined {
    return timeline.isGiven(ply) ? undefined : this.judgement(timeline, ply);
  }

  /** Of the position at a ply, with best play from there. */
  value(timeline: Timeline, ply: number): Value | undefined {
    const position = timeline.positions[ply];
    if (position.over) return { margin: position.margin, exact: true };
    const from = ply < timeline.last ? ply : timeline.previous(ply);
    const judgement = from === undefined ? undefined : this.judgement(timeline, from);
    if (from === undefined || !judgement) return undefined;
    const line = from === ply ? judgement.best : judgement.played;
    return valueFor(timeline.positions[from].side, line.discs, judgement.exact);
  }

  /** From 0 to 1. */
  progress(timeline: Timeline): number {
    const jobs = jobsFor(timeline);
    return jobs.length === 0 ? 1 : jobs.filter((job) => this.isDone(timeline, job)).length / jobs.length;
  }

  review(timeline: Timeline): void {
    this.task.ensure(timeline, async (signal) => {
      const jobs = jobsFor(timeline);
      const work = async (engine: BackgroundEngine): Promise<void> => {
        for (let job = jobs.shift(); job; job = jobs.shift()) await this.judge(engine, timeline, job, signal);
      };
      await Promise.all(this.engines.map(work));
    });
  }

  stop(): void {
    this.task.stop();
  }

  rest(): void {
    this.task.reset();
  }

  private isDone(timeline: Timeline, { ply, stage }: Job): boolean {
    const known = this.known.get(keyOf(timeline, ply));
    return known !== undefined && (known.final || stage === "sketch");
  }

  private async judge(
    engine: BackgroundEngine,
    timeline: Timeline,
    job: Job,
    signal: AbortSignal,
  ): Promise<void> {
    if (this.isDone(timeline, job)) return;
    const { ply, stage } = job;
    const move = { path: timeline.pathTo(ply), played: timeline.game.moves[ply] };
    const judgement = await (stage === "review"
      ? engine.ask("review", { ...move, exact: 0 }, { signal })
      : engine.ask("judge", { ...move, nodes: stage === "solve" ? TO_THE_END : SKETCH_NODES }, { signal }));
    const final = stage !== "sketch" || judgement.exact || judgement.analysis?.book === true;
    if (!this.isDone(timeline, job)) this.known.set(keyOf(timeline, ply), { judgement, final });
    if (judgement.analysis) this.analyser.learn(timeline.positions[ply], judgement.analysis);
    this.onNews();
  }
}
