#pragma once

// The formulas of Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel"
// (2022). Every Q is the root's mover's.

#include <span>

#include "mcts/node.h"

namespace outflank::mcts {

// The Q that completes the untried moves: the network's value, mixed with the tried moves' Q weighted by
// prior.
float mixed_value(const Node& root);

// The factor in sigma(q) = (50 + most visits) * scale * q. Values run from -1 to 1 and are not rescaled.
float sigma_factor(const Node& root, float q_scale);

// softmax(logits + sigma(completed Q)), an entry for each edge.
void improved_policy(const Node& root, float q_scale, std::span<float> policy);

// Sequential halving: how often each of `remaining` moves is visited before the worse half is dropped, when
// `simulations` are shared among `considered` moves.
int visits_per_phase(int simulations, int considered, int remaining);

}  // namespace outflank::mcts
