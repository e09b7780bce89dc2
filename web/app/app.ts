// The page as a whole: it owns the session, hands input to the current mode, and draws what the modes share.

import { GameReviewer } from "./analysis/game";
import { PositionAnalyser } from "./analysis/position";
import { ArchiveDialog } from "./dialogs/archive";
import { listenForKeptGames } from "./dialogs/kept";
import { listenForGames } from "./dialogs/open";
import { SaveDialog } from "./dialogs/save";
import { BackgroundEngine, type EngineParts } from "./engine/background";
import type { Archive, Game } from "./engine/protocol";
import type { Rules } from "./engine/rules";
import { DrillMode } from "./modes/drill";
import { listenForKeys } from "./modes/keys";
import type { Context, Mode } from "./modes/mode";
import { Opponent } from "./modes/opponent";
import { PlayMode } from "./modes/play";
import { ReviewMode } from "./modes/review";
import { SetupMode } from "./modes/setup";
import type { KeptGames } from "./state/kept_games";
import type { ModeName, Overlay, Session } from "./state/session";
import { storeArchive, storeSession } from "./state/storage";
import { BoardView } from "./views/board";
import { byId, onChoice, onPress, setChoice, setText } from "./views/dom";
import { legendFor } from "./views/marks";
import { drawScores } from "./views/scores";
import { showNotice } from "./views/toast";
import { SIDE_NAME } from "./views/words";

/** Each worker holds its own copy of the network, and one core is left for the position on the board. */
const REVIEW_WORKERS = Math.max(1, Math.min(3, Math.floor(navigator.hardwareConcurrency / 2)));

export class App implements Context {
  readonly analyser: PositionAnalyser;
  readonly archive: ArchiveDialog;
  private readonly modes: { play: PlayMode; review: ReviewMode; setup: SetupMode; drill: DrillMode };
  private readonly board: BoardView;
  private working?: Mode;
  private drawPending = false;
  private warnedOfStorage = false;

  constructor(
    readonly session: Session,
    readonly rules: Rules,
    private readonly kept: KeptGames,
    parts: EngineParts,
  ) {
    const redraw = (): void => this.redraw();
    this.analyser = new PositionAnalyser(new BackgroundEngine(parts), redraw);
    // The opponent rests during a review, so its worker does some of that.
    const workers = Array.from({ length: REVIEW_WORKERS }, () => new BackgroundEngine(parts));
    const play = new PlayMode(this, new Opponent(workers[0], redraw));
    const reviewer = new GameReviewer(workers, this.analyser, redraw);
    const review = new ReviewMode(this, reviewer, () => play.shown().game);
    this.modes = {
      play,
      review,
      setup: new SetupMode(this, () => play.position),
      drill: new DrillMode(this, workers[0]),
    };
    this.board = new BoardView(rules, (square) => this.mode.chooseSquare(square));
    this.archive = new ArchiveDialog(
      rules.about.size ** 2,
      (game) => this.open(game),
      (games) => this.drill(games),
    );
    listenForKeptGames(kept, ({ time, ...state }) => {
      session.mode = "play";
      play.update(state);
    });
    listenForGames(
      parts,
      (archive) => this.accept(archive),
      (board) => {
        this.setUp();
        this.modes.setup.update(board);
        showNotice("That board does not say who is to move, so check the side.");
      },
    );
    listenForKeys(() => this.mode, review);
    this.listen();
  }

  private get mode(): Mode {
    return this.modes[this.session.mode];
  }

  private listen(): void {
    const { session } = this;
    const save = new SaveDialog(this.rules);
    onPress("tab-play", () => this.enter("play"));
    onPress("tab-review", () => {
      if (session.review.game || session.mode === "review") this.enter("review");
      else this.review();
    });
    onPress("tab-drill", () => this.enter("drill"));
    onPress("moves", ({ ply }) => this.mode.seek?.(Number(ply)));
    onPress("save", () => save.show(this.mode.shown()));
    onPress("help", () => byId<HTMLDialogElement>("help-dialog").showModal());
    onChoice<Overlay>("overlay", (overlay) => {
      session[session.mode === "review" ? "review" : "play"].overlay = overlay;
      this.changed();
    });
    onChoice("theme", (theme) => {
      session.theme = theme;
      this.changed();
    });
    addEventListener("resize", () => this.redraw());
  }

  private enter(mode: ModeName): void {
    this.session.mode = mode;
    this.changed();
  }

  private accept(archive: Archive): void {
    if (archive.games.length === 1 && archive.problems.length === 0) {
      this.open(archive.games[0]);
      return;
    }
    storeArchive(this.session.page, archive);
    this.archive.hold(archive);
    this.archive.show();
  }

  /** A game that is opened never replaces the one in play. */
  private open(game: Game): void {
    if (this.session.mode !== "setup") this.review(game);
    else this.modes.setup.update(this.rules.timeline(game).positions[game.moves.length]);
  }

  play(game: Game): void {
    this.session.mode = "play";
    this.modes.play.begin(game);
  }

  review(game?: Game): void {
    this.modes.review.rest();
    // A game that is not over is most likely wanted for its last position.
    const { positions, last } = this.rules.timeline(game ?? this.modes.play.shown().game);
    const ply = positions[last].over || game?.result !== undefined ? 0 : last;
    const { game: before, tried = [], variation, overlay } = this.session.review;
    const kept = game || before ? [] : [...tried, ...(variation ? [variation] : [])];
    this.session.review = { game, ply, overlay, tried: kept };
    this.enter("review");
  }

  setUp(): void {
    const { cells, side } = this.modes.play.position;
    if (!this.session.setup?.unfinished) this.session.setup = { board: { cells, side }, brush: "X" };
    this.enter("setup");
  }

  drill(problems: Game[]): void {
    this.modes.drill.rest();
    this.session.drill = { problems, index: 0, found: {} };
    this.enter("drill");
  }

  changed(): void {
    const stored = [storeSession(this.session), this.kept.keep(this.session.play)];
    if (stored.includes(false) && !this.warnedOfStorage) {
      this.warnedOfStorage = true;
      showNotice("This browser lets the page store nothing, so save your game before you close it.");
    }
    if (this.working !== this.mode) this.working?.rest();
    this.working = this.mode;
    this.mode.work();
    this.draw();
  }

  redraw(): void {
    if (this.drawPending) return;
    this.drawPending = true;
    requestAnimationFrame(() => {
      this.drawPending = false;
      this.draw();
    });
  }

  private draw(): void {
    const { mode, theme } = this.session;
    const focused = document.activeElement;
    document.documentElement.style.colorScheme = theme;
    setChoice("theme", theme);
    for (const element of document.querySelectorAll<HTMLElement>("[data-mode]")) {
      element.hidden = !element.dataset.mode?.includes(mode);
    }
    byId("tab-play").setAttribute("aria-current", String(mode === "play" || mode === "setup"));
    byId("tab-drill").setAttribute("aria-current", String(mode === "drill"));
    byId("tab-drill").hidden = !this.session.drill;
    byId("tab-review").setAttribute("aria-current", String(mode === "review"));

    const { position, names, board, headline, detail, overlay, opening, passed } = this.mode.draw();
    this.board.draw({ cells: position.cells, side: position.side, ...board });
    drawScores(position, names);
    setText("headline", headline);
    setText("detail", detail);
    setText("opening", opening ?? "");
    setText("pass", passed ? `${SIDE_NAME[passed]} has no move, and passes` : "");
    if (overlay) {
      setChoice("overlay", overlay);
      setText("legend", legendFor(overlay, position));
    }
    // Someone on the keyboard whose button has gone goes on from the board.
    if (focused?.closest("main [hidden]") && focused.matches(":focus-visible")) this.board.focus();
  }
}
