// A message at the foot of the window.

import { byId, onPress } from "./dom";
import { messageOf } from "./words";

const NOTICE_MS = 8000;

interface Action {
  label: string;
  act: () => void;
}

let action: Action | undefined;
let timer: number | undefined;

function show(text: string, failure: boolean, offered?: Action): void {
  clearTimeout(timer);
  action = offered;
  byId("toast").hidden = false;
  byId("toast").classList.toggle("failure", failure);
  byId("toast-text").textContent = text;
  byId("toast-action").hidden = !action;
  byId("toast-action").textContent = action?.label ?? "";
}

export function hideToast(): void {
  byId("toast").hidden = true;
}

export function showNotice(text: string, offered?: Action): void {
  show(text, false, offered);
  timer = setTimeout(hideToast, NOTICE_MS);
}

/** It stays until it is dismissed. */
export function showFailure(error: unknown): void {
  show(messageOf(error), true);
}

onPress("toast-close", hideToast);
onPress("toast-action", () => {
  hideToast();
  action?.act();
});
