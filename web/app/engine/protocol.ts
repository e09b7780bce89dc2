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
  /** Of the opening, if this very position has one. */
  name?: string;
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
  /** Black's margin, as a file's game ended; 1 or -1 for a win without a score. */
  result?: number;
  /** Present if that was decided off the board: records::Verdict::Reason, as a number. */
  verdict?: number;
  /** The plies at the start that were dealt and not chosen, as XOT's are. */
  given?: number;
  /** For a problem: the exact values of moves at the end of the path, as far as they are known. */
  scores?: { move: Move; discs: number }[];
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
  /** The values are the opening book's. */
  book?: boolean;
}

export type Severity = "inaccuracy" | "mistake" | "blunder";

/** A move that was played, beside the best one. */
export interface Judgement {
  best: Line;
  played: Line;
  exact: boolean;
  severity?: Severity;
  /** Of the position before it, if every move there was valued. */
  analysis?: Analysis;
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
  /** The first request. With `model`, the name of its file, the engine can search. Likewise `book`. */
  load: [{ game: Record<string, string>; model?: string; book?: string }, About];
  /** Every position on the path, which is lengthened by any forced pass. */
  replay: [{ path: Path }, { moves: Move[]; positions: Position[] }];
  read: [{ names: string[] }, Archive];
  /** Each variation has all its moves from the start. PGN and SGF keep them as branches. */
  write: [{ game: Game; variations: Move[][]; format: Format }, string];
  opening: [{ seed: number }, Move[]];
  move: [{ path: Path; level: number; seed: number }, Move];
  /** The best line, owing nothing to earlier searches. */
  hint: [{ path: Path; nodes: number }, Analysis];
  /** A line for every legal move; the book's, unless the search is to the end. */
  analyse: [{ path: Path; nodes: number }, Analysis];
  judge: [{ path: Path; played: Move; nodes: number }, Judgement];
  /** As the terminal's review does it, which takes longer. It solves from `exact` empty squares. */
  review: [{ path: Path; played: Move; exact: number }, Judgement];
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
  /** A blob's URL, which the page revokes once it no longer wants the answer. */
  ticket?: string;
}

/** `polls` comes once, and tells whether the worker can read tickets. */
export type FromWorker =
  | { polls: boolean }
  | { progress: Analysis }
  | { reply: Reply<Kind> }
  | { error: string };
