// What the page and the engine say to each other, as JSON. ../../wasm/requests.h is the other side.

/** A square, numbered along the rows from a1, or PASS. */
export type Move = number;
export const PASS: Move = -1;

export type Side = "black" | "white";

/** `cells` has X, O or - for each square. */
export interface Board {
  cells: string;
  side: Side;
}

export interface Position extends Board {
  /** The same for equal positions, however they were reached. */
  key: string;
  legal: Move[];
  over: boolean;
  empties: number;
  discs: Record<Side, number>;
  /** Black's margin if the game ended here; empty squares go to the winner. */
  margin: number;
  /** The discs left to place, in a game that limits them. */
  supply?: Record<Side, number>;
}

/** The way to a position: moves, with their passes, from a board or else from the standard start. */
export interface Path {
  start?: Board;
  moves: Move[];
}

export interface Game extends Path {
  black?: string;
  white?: string;
  event?: string;
  date?: string;
  /** Black's margin, as a file's game ended. */
  result?: number;
  /** Present if that was decided off the board. Only the engine reads it. */
  verdict?: number;
}

/** `discs` is for the side that makes `move`, and `continuation` is the play expected after it. */
export interface Line {
  move: Move;
  discs: number;
  continuation: Move[];
}

export interface Analysis {
  lines: Line[];
  depth: number;
  exact: boolean;
  nodes: number;
}

export type Severity = "inaccuracy" | "mistake" | "blunder";

/** A move that was played, beside the best one. */
export interface Judgement {
  best: Line;
  played: Line;
  exact: boolean;
  severity?: Severity;
  /** Of the position before it. */
  analysis: Analysis;
}

/** One number a square. Ownership runs from -1 for White to 1 for Black. */
export interface NetworkOutput {
  policy: number[];
  ownership: number[];
}

export interface About {
  name: string;
  size: number;
  levels: { name: string; description: string }[];
}

export interface Archive {
  games: Game[];
  /** The reader's messages about games that it left out. */
  problems: string[];
}

export type Format = "txt" | "ggf" | "sgf" | "pgn" | "obf";

/** Each request's arguments and reply. A limit of 0 nodes searches to the end of the game. */
export interface Requests {
  /** The first request. With `model`, the name of its file, the engine can search. */
  load: [{ game: Record<string, string>; model?: string }, About];
  /** Every position on the path, which is lengthened by any forced pass. */
  replay: [{ path: Path }, { moves: Move[]; positions: Position[] }];
  read: [{ names: string[] }, Archive];
  write: [{ game: Game; format: Format }, string];
  opening: [{ seed: number }, Move[]];
  move: [{ path: Path; level: number; seed: number }, Move];
  /** The best line, owing nothing to earlier searches. */
  hint: [{ path: Path; nodes: number }, Analysis];
  /** A line for every legal move. */
  analyse: [{ path: Path; nodes: number }, Analysis];
  judge: [{ path: Path; played: Move; nodes: number }, Judgement];
  network: [{ path: Path }, NetworkOutput];
}

export type Kind = keyof Requests;
export type Arguments<K extends Kind> = Requests[K][0];
export type Reply<K extends Kind> = Requests[K][1];

/** Files by name, which the engine sees during one request. */
export type Files = Record<string, Uint8Array>;

export interface ToWorker {
  /** In the first message only. */
  module?: WebAssembly.Module;
  kind: Kind;
  args: Arguments<Kind>;
  files?: Files;
}

export type FromWorker = { progress: Analysis } | { reply: Reply<Kind> } | { error: string };
