"""The games' rules and the input planes, written from docs/export.md and sharing nothing with the program."""

import copy

import numpy as np

DIRECTIONS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
COMPASS = dict(zip(["n", "ne", "e", "se", "s", "sw", "w", "nw"], DIRECTIONS, strict=True))


def square_name(square):
    return f"{chr(ord('a') + square[1])}{square[0] + 1}"


def parse_square(name):
    return int(name[1:]) - 1, ord(name[0]) - ord("a")


class Board:
    """The start of the game that an export's metadata names."""

    def __init__(self, metadata):
        self.size, self.players = int(metadata["game.size"]), int(metadata["game.players"])
        self.plane_names = metadata["planes"].split(",")
        self.mover = 0
        self.supply = [self.size**2 // 2 if "mover_supply" in self.plane_names else np.inf] * self.players
        high, low = self.size // 2, self.size // 2 - 1
        centre = {(low, low): 1, (low, high): 0, (high, low): 0, (high, high): 1}
        self.owners = centre if metadata["game.variant"] == "othello" else {}
        self.to_fill = set(centre) if metadata["game.variant"] == "reversi" else set()
        if metadata["game.variant"] == "royal":
            opening = enumerate(metadata["game.opening"].split())
            self.owners = {(high, high): 0} | {parse_square(name): n % self.players for n, name in opening}

    def lines(self, square):
        """What a move there encloses, by direction."""
        found = {}
        for name, (down, right) in COMPASS.items():
            line, at = [], (square[0] + down, square[1] + right)
            while self.owners.get(at, self.mover) != self.mover:
                line.append(at)
                at = (at[0] + down, at[1] + right)
            if line and at in self.owners:
                found[name] = line
        return found

    def legal(self):
        if self.to_fill or self.supply[self.mover] == 0:
            return sorted(self.to_fill)
        return [at for at in np.ndindex(self.size, self.size) if at not in self.owners and self.lines(at)]

    def play(self, square):
        """Turns every line, passes for those who must, and returns how many did."""
        for at in [square, *([] if self.to_fill else sum(self.lines(square).values(), []))]:
            self.owners[at] = self.mover
        self.to_fill.discard(square)
        self.supply[self.mover] -= 1
        for passes in range(self.players):
            self.mover = (self.mover + 1) % self.players
            if self.legal():
                return passes
        return 0

    def planes(self, **replaced):
        def discs(*seats):
            return [at for at, seat in self.owners.items() if (seat - self.mover) % self.players in seats]

        sets = {"mover": discs(0), "opponent": discs(*range(1, self.players)), "legal": self.legal()}
        sets |= {f"seat+{ahead}": discs(ahead) for ahead in range(1, self.players)}
        sets |= replaced
        supplies = {"mover_supply": self.supply[self.mover], "opponent_supply": self.supply[self.mover - 1]}
        planes = np.zeros((len(self.plane_names), self.size, self.size), np.float32)
        for plane, name in zip(planes, self.plane_names, strict=True):
            plane += supplies.get(name, 0) / (self.size**2 / 2)
            for at in sets.get(name, []):
                plane[at] = 1
        return planes


def random_positions(metadata, count):
    """Transcripts and boards of positions from all through random games."""
    random = np.random.default_rng(1)
    found = []
    while len(found) < 2 * count:
        board, moves = Board(metadata), ""
        while legal := board.legal():
            square = legal[random.integers(len(legal))]
            moves += square_name(square)
            # A transcript ends with a disc, so it cannot name the position after a pass.
            if board.play(square) == 0 and board.legal():
                found.append((moves, copy.deepcopy(board)))
    return [found[i] for i in np.linspace(0, len(found) - 1, count).astype(int)]
