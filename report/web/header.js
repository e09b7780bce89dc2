// What every page has: its data, its header and its theme.

const data = JSON.parse(byId("data").textContent);

function showHeader(kind, title, subtitle) {
  byId("kind").textContent = kind;
  byId("title").textContent = title;
  byId("subtitle").textContent = subtitle;
  document.title = `${title} – Outflank`;
}

// Sets the theme, and calls `redraw` whenever it changes: a canvas does not follow the style sheet.
function connectTheme(redraw) {
  const root = document.documentElement.classList;
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (dark) => {
    root.toggle("dark", dark);
    redraw();
  };
  root.toggle("dark", systemDark.matches);
  systemDark.onchange = () => setDark(systemDark.matches);
  byId("theme").onclick = () => setDark(!root.contains("dark"));
}
