// Boards, as SVG in which a square is one unit wide.

const corner = (square, size) => ({ x: square % size, y: Math.floor(square / size) });
const columnName = (column) => String.fromCharCode(97 + column);

function squareName(square, size) {
  const { x, y } = corner(square, size);
  return columnName(x) + (y + 1);
}

function circleOn(square, size, r, attributes) {
  const { x, y } = corner(square, size);
  return svg("circle", { cx: x + 0.5, cy: y + 0.5, r, ...attributes });
}

function textOn(square, size, text, className) {
  const { x, y } = corner(square, size);
  return svg("text", { x: x + 0.5, y: y + 0.5, class: className }, text);
}

function frame(size, margin, label, parts) {
  const viewBox = `${-margin} ${-margin} ${size + margin} ${size + margin}`;
  return svg("svg", { class: "board", viewBox, role: "img", "aria-label": label }, ...parts);
}

// `owners` has a character a square: a seat's digit, or a dot.
function boardParts(owners, size) {
  return [...owners].flatMap((owner, square) => [
    svg("rect", { ...corner(square, size), width: 1, height: 1, class: "felt" }),
    ...(owner === "." ? [] : [circleOn(square, size, 0.41, { class: `disc seat${owner}` })]),
  ]);
}

function coordinates(size) {
  return Array.from({ length: size }, (_, i) => [
    svg("text", { x: i + 0.5, y: -0.27, class: "coordinate" }, columnName(i)),
    svg("text", { x: -0.27, y: i + 0.5, class: "coordinate" }, i + 1),
  ]).flat();
}

// Colours reach full strength at plus and minus `scale`. A square with no value is left blank.
function heatMap(values, size, scale) {
  const parts = values.flatMap((value, square) => {
    if (value === null) return [];
    const strength = Math.min(1, Math.abs(value) / scale) ** 0.8;
    const colour = `color-mix(in srgb, var(${value < 0 ? "--bad" : "--good"}) ${100 * strength}%, var(--neutral))`;
    const title = svg("title", {}, `${squareName(square, size)}: ${signed(value, 3)}`);
    const tile = svg(
      "rect",
      { ...corner(square, size), width: 0.95, height: 0.95, rx: 0.1, transform: "translate(.025 .025)" },
      title,
    );
    tile.style.fill = colour;
    if (size > 10) return tile; // its numbers would be too small to read
    return [
      tile,
      textOn(
        square,
        size,
        signed(100 * value, 0).replace("+", ""),
        strength > 0.7 ? "worth strong" : "worth",
      ),
    ];
  });
  return frame(size, 0, "Heat map of the squares", parts);
}

// A position of a sample game: the search's share for each square, the move that follows and the one before.
function gameBoard(ply, previous, size) {
  const marks = ply.choices.flatMap(([square, share]) => {
    if (share < 0.005) return circleOn(square, size, 0.06, { class: "choice", opacity: 0.6 });
    return [
      circleOn(square, size, 0.34, { class: "choice", opacity: 0.12 + 0.88 * Math.sqrt(share) }),
      textOn(square, size, Math.round(100 * share), share > 0.12 ? "percent strong" : "percent"),
    ];
  });
  if (ply.square >= 0) marks.push(circleOn(ply.square, size, 0.42, { class: "next" }));
  if (previous?.square >= 0) marks.push(circleOn(previous.square, size, 0.09, { class: "previous" }));
  return frame(size, 0.55, "The position", [...coordinates(size), ...boardParts(ply.owners, size), ...marks]);
}
