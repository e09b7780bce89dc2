"""PPO by self-play, with no search, in Outflank's VectorEnv.

    python examples/ppo.py

One network plays both sides of 6x6 Othello, until it clearly beats `greedy` as an ordinary Player.
PPO is by Schulman et al. (2017).
"""

import sys

import outflank
import torch
from torch import Tensor, nn

GAME = outflank.Game("othello", size=6)
ROUNDS = 200
GAMES = 256  # at a time
STEPS = 32  # of each, a round
BATCH = 1024
TRACE = 0.8  # lambda, of the generalised advantage estimate
CLIP = 0.2


class Network(nn.Module):
    def __init__(self, width: int = 128) -> None:
        super().__init__()
        inputs = len(GAME.planes) * GAME.size**2
        self.body = nn.Sequential(
            nn.Flatten(), nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.policy = nn.Linear(width, GAME.policy_size)
        self.value = nn.Linear(width, 1)

    def forward(self, board: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.body(board)
        logits = self.policy(hidden).masked_fill(board[:, 2].flatten(1) == 0, -1e9)  # plane 2 is `legal`
        return logits.softmax(1), self.value(hidden).tanh()[:, 0]


@torch.no_grad()
def play(network: Network, env: outflank.VectorEnv) -> list[Tensor]:
    """A round's boards, actions, their probabilities, advantages and value targets, all for the mover."""
    state, steps = env.reset(), []
    for _ in range(STEPS):
        board, sign = torch.from_numpy(state.board), torch.from_numpy(1 - 2 * state.to_move)
        policy, value = network(board)
        action = torch.multinomial(policy, 1)
        state = env.step(action[:, 0].numpy())
        steps.append((board, action, policy.gather(1, action)[:, 0], value, sign, state))

    # A seat may move twice running, so returns go back as Black's, and `sign` makes them the mover's.
    ahead = network(torch.from_numpy(state.board))[1] * torch.from_numpy(1 - 2 * state.to_move)
    rows = []
    for board, action, chance, value, sign, after in reversed(steps):
        target = sign * torch.where(torch.from_numpy(after.done), torch.from_numpy(after.reward[:, 0]), ahead)
        rows.append((board, action, chance, target - value, target))
        ahead = sign * torch.lerp(value, target, TRACE)
    return [torch.cat(column) for column in zip(*rows, strict=True)]


def learn(network: Network, optimizer: torch.optim.Optimizer, data: list[Tensor]) -> None:
    for rows in torch.randperm(len(data[0])).repeat(2).view(-1, BATCH):
        board, action, chance, advantage, target = (column[rows] for column in data)
        policy, value = network(board)
        ratio = policy.gather(1, action)[:, 0] / chance
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
        entropy = -(policy * (policy + 1e-9).log()).sum(1).mean()
        optimizer.zero_grad()
        torch.autograd.backward(nn.functional.mse_loss(value, target) - gain - 0.01 * entropy)
        optimizer.step()


def main() -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)  # more only slow a network this small
    env = outflank.VectorEnv(GAME, count=GAMES, seed=1, random_plies=4)
    network = Network()
    optimizer = torch.optim.Adam(network.parameters(), lr=2e-3)
    player = outflank.Player.from_function(GAME, outflank.torch.as_function(network), simulations=0)
    for number in range(1, ROUNDS + 1):
        learn(network, optimizer, play(network, env))
        if number % 10 == 0:
            result = outflank.match(player, "greedy", games=400, seed=number, threads=1)
            print(f"{number * GAMES * STEPS} steps: {result.score:.0%} against greedy")
            if result.score_low > 0.8:
                return
    sys.exit("It has not clearly beaten greedy.")


if __name__ == "__main__":
    main()
