// The viewer of sample games.

function describePly(ply, seats, counts) {
  if (ply.move === "pass") return `${seats[ply.seat]} must pass`;
  if (ply.move) return `${seats[ply.seat]} plays ${ply.move}, valued ${signed(ply.value, 2)}`;
  const winners = seats.filter((_, seat) => counts[seat] === Math.max(...counts));
  if (winners.length === 1) return `${winners[0]} wins`;
  return winners.length === seats.length ? "A draw" : `${winners.join(" and ")} share the win`;
}

function showGame(plies, { size, seats }) {
  const slider = byId("ply");
  const end = plies.length - 1;
  slider.max = end;
  const labels = plies.map((ply) => ply.move ?? "end");
  const choose = chooser(byId("game-moves"), labels, 0, (index) => {
    const ply = plies[index];
    const counts = seats.map((_, seat) => ply.owners.split(seat).length - 1);
    slider.value = index;
    byId("game-board").replaceChildren(gameBoard(ply, plies[index - 1], size));
    byId("game-status").textContent = describePly(ply, seats, counts);
    byId("game-discs").replaceChildren(
      ...seats.flatMap((name, seat) => [
        html("span", { class: `count seat${seat}` }, `${name} ${counts[seat]}`),
        " ",
      ]),
    );
  });
  const step = (by) => choose(Math.min(end, Math.max(0, slider.valueAsNumber + by)));
  slider.oninput = () => step(0);
  for (const [id, by] of Object.entries({ first: -end, back: -1, forward: 1, last: end })) {
    byId(id).onclick = () => step(by);
  }
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== slider && !event.altKey && !event.metaKey) step(by);
  };
}

function showGames({ samples, game }) {
  byId("games-note").textContent =
    `${momentOf(samples.moment)}: the network against itself at ${samples.simulations} simulations a move, ` +
    "from each favourite opening. " +
    "Numbers are the search's visits in percent, and the ring is the move played. The arrow keys step.";
  const labels = samples.games.map((_, i) => `Game ${i + 1}`);
  chooser(byId("game-tabs"), labels, 0, (index) => showGame(samples.games[index], game));
}
