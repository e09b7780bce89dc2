// Elements and numbers. Strings only ever enter the page as text nodes and attribute values, never as markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function tableParts([head, ...rows]) {
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  return [html("thead", {}, row("th", head)), html("tbody", {}, ...rows.map((cells) => row("td", cells)))];
}

// Fills `parent` with buttons of which one is pressed, and presses number `first`. Returns what presses one.
function chooser(parent, labels, first, onChoice) {
  const buttons = labels.map((label) => html("button", { type: "button" }, label));
  const choose = (chosen) => {
    for (const [i, button] of buttons.entries()) button.setAttribute("aria-pressed", i === chosen);
    onChoice(chosen);
  };
  for (const [i, button] of buttons.entries()) button.onclick = () => choose(i);
  parent.replaceChildren(...buttons);
  choose(first);
  return choose;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const threeDigits = (number) => String(Number(number.toPrecision(3)));
const percent = (share) => `${Math.round(100 * share)}%`;

function signed(number, decimals) {
  const digits = Math.abs(number).toFixed(decimals);
  return Number(digits) === 0 ? digits : (number < 0 ? "−" : "+") + digits;
}

function duration(seconds) {
  if (seconds < 10) return `${Number(seconds.toFixed(1))}s`;
  const whole = Math.round(seconds);
  const parts = [
    [Math.floor(whole / 3600), "h"],
    [Math.floor(whole / 60) % 60, "m"],
    [whole < 3600 ? whole % 60 : 0, "s"],
  ];
  return parts.flatMap(([count, unit]) => (count > 0 ? count + unit : [])).join(" ");
}
