"""AlphaZero with your own PyTorch network, and Outflank's rules, search and self-play.

    python examples/alphazero.py

4x4 Othello is a win for White. This learns from nothing, until the network alone, with no search, wins
against every line that Black can play. For a larger board, change SIZE, and let a match be the test.
"""

import sys
from collections import deque

import outflank
import torch
from torch import Tensor, nn

SIZE = 4
ROUNDS = 100
GAMES = 256  # a round
STEPS = 100  # a round
BATCH = 256
WINDOW = 8  # the rounds that are learned from


class Network(nn.Module):
    """Anything will do that maps boards to a policy over the squares, and to the mover's value."""

    def __init__(self, width: int = 256) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.Flatten(), nn.Linear(3 * SIZE * SIZE, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.policy = nn.Linear(width, SIZE * SIZE)
        self.value = nn.Linear(width, 1)

    def forward(self, board: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.body(board)  # a board's planes are the mover's discs, the opponent's, and legal moves
        logits = self.policy(hidden).masked_fill(board[:, 2].flatten(1) == 0, -1e9)
        return logits.softmax(1), self.value(hidden).tanh()


def learn(network: Network, optimizer: torch.optim.Optimizer, data: dict[str, Tensor]) -> float:
    """Moves the policy towards the search's, and the value towards the games'. Returns the last loss."""
    for _ in range(STEPS):
        rows = torch.randint(len(data["board"]), (BATCH,))
        policy, value = network(data["board"][rows])
        policy_loss = -(data["policy"][rows] * (policy + 1e-9).log()).sum(1).mean()
        loss = policy_loss + nn.functional.mse_loss(value, data["value"][rows, :1])
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
    return float(loss.detach())


def lines_not_won(white: outflank.Player, position: outflank.Position) -> int:
    """Plays every line of Black's against `white`, and counts those that White does not win."""
    if position.is_over():
        return int(position.margin(0) >= 0)
    moves = position.legal_moves() if position.to_move == 0 else [white.analyze(position).move]
    return sum(lines_not_won(white, position.play(move)) for move in moves)


def main() -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)  # more only slow a network this small
    game = outflank.Game("othello", size=SIZE)
    network = Network()
    optimizer = torch.optim.AdamW(network.parameters(), lr=2e-3)
    evaluate = outflank.torch.as_function(network)
    # With exact_empties=0 the solver has no part in the targets.
    selfplay = outflank.SelfPlay(game, evaluate, seed=1, random_plies=4, exact_empties=0, margin_weight=0.5)
    player = outflank.Player.from_function(game, evaluate, simulations=0, margin_weight=0.5)
    window: deque[dict[str, Tensor]] = deque(maxlen=WINDOW)

    for number in range(1, ROUNDS + 1):
        window.append({name: torch.from_numpy(rows) for name, rows in selfplay.play(games=GAMES).items()})
        data = {name: torch.cat([examples[name] for examples in window]) for name in window[0]}
        loss = learn(network, optimizer, data)
        score = outflank.match(player, "random", games=100, opening_plies=0).score
        missed = lines_not_won(player, game.start())
        print(f"round {number}: loss {loss:.3f}, {score:.0%} against random, {missed} lines not won")
        if missed == 0:
            print(f"Mastered after {number * GAMES} games and {selfplay.evaluations} evaluations.")
            return
    sys.exit("Not mastered.")


if __name__ == "__main__":
    main()
