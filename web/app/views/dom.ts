// Small aids for the DOM. Text only ever enters it as text nodes and attribute values, never as markup.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | undefined;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function html(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Makes `old` equal to `fresh` in place, so that focus and a click under way survive. */
function patch(old: Node, fresh: Node): void {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
    old.parentNode?.replaceChild(fresh, old);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  setChildren(old, [...fresh.childNodes]);
}

/** The nodes may be copied rather than used, so listen on the parent: see onPress(). */
export function setChildren(parent: Element, children: Node[]): void {
  children.forEach((child, index) => {
    if (index < parent.childNodes.length) patch(parent.childNodes[index], child);
    else parent.append(child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** Calls `act` with the data attributes of the button pressed: this one, or one inside it. */
export function onPress(id: string, act: (data: DOMStringMap) => void): void {
  byId(id).addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    if (button && button.getAttribute("aria-disabled") !== "true") act(button.dataset);
  });
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function setEnabled(id: string, enabled: boolean): void {
  byId(id).setAttribute("aria-disabled", String(!enabled));
}

/** For a fieldset of radio buttons. */
export function onChoice<T extends string>(id: string, act: (value: T) => void): void {
  byId(id).addEventListener("change", ({ target }) => act((target as HTMLInputElement).value as T));
}

export function setChoice(id: string, value: string): void {
  for (const input of byId(id).querySelectorAll("input")) input.checked = input.value === value;
}
