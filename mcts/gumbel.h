#pragma once

// The formulas of Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel"
// (2022). Every Q is the root's mover's.

#include <span>

#include "mcts/node.h"

namespace outflank::mcts {

// v_mix (appendix D), which stands in for the Q of untried moves: the network's value, mixed with the tried
// moves' Q weighted by prior.
float mixed_value(const Node& root);

// The factor in sigma(q) = (c_visit + max N) * c_scale * q (equation 8), with c_visit = 50. Values run from
// -1 to 1 and are not rescaled.
float sigma_factor(const Node& root, float q_scale);

// The policy target, softmax(logits + sigma(completed Q)) (equation 11), with an entry for each edge.
void improved_policy(const Node& root, float q_scale, std::span<float> policy);

// Sequential halving (Karnin, Koren and Somekh, 2013): how often each of `remaining` moves is visited before
// the worse half is dropped, when `simulations` are shared among `considered` moves.
int visits_per_phase(int simulations, int considered, int remaining);

}  // namespace outflank::mcts
