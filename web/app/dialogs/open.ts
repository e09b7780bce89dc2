// The ways in for a game: the Open dialog, and a paste or a drop anywhere.

import { BackgroundEngine, type EngineParts } from "../engine/background";
import type { Archive, Board, Files } from "../engine/protocol";
import { byId, onPress, setText } from "../views/dom";
import { hideToast, showFailure } from "../views/toast";
import { messageOf } from "../views/words";

const MOST_MEGABYTES = 64;
const MOST_BOARD_BYTES = 4096;

async function read(engine: BackgroundEngine, chosen: File[]): Promise<Archive> {
  if (chosen.reduce((bytes, file) => bytes + file.size, 0) > MOST_MEGABYTES * 1e6) {
    throw new Error(`The page opens up to ${MOST_MEGABYTES} MB of games at a time.`);
  }
  const files: Files = {};
  for (const file of chosen) files[file.name] = new Uint8Array(await file.arrayBuffer());
  return engine.ask("read", { names: Object.keys(files) }, { files });
}

/** For text that is a board with no side to move. The guess is right unless there has been a pass. */
async function readBareBoard(engine: BackgroundEngine, [file]: File[]): Promise<Board | undefined> {
  if (file.size > MOST_BOARD_BYTES) return undefined;
  const withSide = new File([(await file.text()).trimEnd(), "\nX\n"], "board");
  const cells = (await read(engine, [withSide]).catch(() => undefined))?.games[0].start?.cells;
  return cells ? { cells, side: cells.replaceAll("-", "").length % 2 === 0 ? "black" : "white" } : undefined;
}

/** `accept` is called only with an archive that holds a game. `setUp` gets a board whose side is a guess. */
export function listenForGames(
  parts: EngineParts,
  accept: (archive: Archive) => void,
  setUp: (board: Board) => void,
): void {
  const engine = new BackgroundEngine({ ...parts, model: undefined, book: undefined });
  const dialog = byId<HTMLDialogElement>("open-dialog");
  const pasted = byId<HTMLTextAreaElement>("pasted");
  const picker = byId<HTMLInputElement>("files");

  const open = async (files: File[]): Promise<void> => {
    if (files.length === 0) return;
    const close = (): void => {
      hideToast();
      for (const other of document.querySelectorAll("dialog")) other.close();
      pasted.value = "";
    };
    try {
      const archive = await read(engine, files);
      close();
      accept(archive);
    } catch (error) {
      const board = await readBareBoard(engine, files);
      if (board) {
        close();
        setUp(board);
      } else if (dialog.open) setText("open-problem", messageOf(error));
      else showFailure(error);
    }
  };
  const textFile = (text: string): File => new File([text], "pasted text");
  const contents = (transfer: DataTransfer | null): File[] => {
    if (transfer?.files.length) return [...transfer.files];
    const text = transfer?.getData("text/plain");
    return text ? [textFile(text)] : [];
  };

  onPress("open", () => {
    setText("open-problem", "");
    dialog.showModal();
  });
  onPress("open-pasted", () => open([textFile(pasted.value)]));
  onPress("open-files", () => picker.click());
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be chosen again
  });
  addEventListener("paste", (event) => {
    if (!document.querySelector("dialog[open]")) open(contents(event.clipboardData));
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    open(contents(event.dataTransfer));
  });
}
