#include "mcts/node.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mcts/proofs.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mcts/node.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This needs highway.h first.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace outflank::mcts::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> kFloats;
constexpr int kMostEdges = 16 * 16;

// One vector's worth of a node's edges, from `first` on. Lanes past the last edge read as untried and
// unvisited.
struct EdgeLanes {
  HWY_INLINE EdgeLanes(const Node& node, int first)
      : used(hn::FirstN(kFloats, node.edge_count - first)), first_(first), node_(node) {}

  [[nodiscard]] HWY_INLINE auto load(std::span<const float> field) const {
    return hn::MaskedLoad(used, kFloats, &field[first_]);
  }

  [[nodiscard]] HWY_INLINE auto are(EdgeStatus status) const {
    const hn::RebindToSigned<decltype(kFloats)> ints;
    const auto all = hn::MaskedLoad(hn::RebindMask(ints, used), ints,
                                    reinterpret_cast<const std::int32_t*>(&node_.status()[first_]));
    return hn::RebindMask(kFloats, hn::Eq(all, hn::Set(ints, static_cast<std::int32_t>(status))));
  }

  hn::Mask<decltype(kFloats)> used;

 private:
  int first_;
  const Node& node_;
};

HWY_INLINE int choose_edge(const Node& node, const TreeOptions& options, bool with_settled) {
  constexpr float kNever = -1e9F;
  const auto exploration = hn::Set(kFloats, options.exploration * std::sqrt(node.visits + 1));
  const auto first_play = hn::Set(kFloats, node.value - options.fpu_reduction);
  int best = 0;
  float best_score = kNever;
  for (int first = 0; first < node.edge_count; first += hn::Lanes(kFloats)) {
    const EdgeLanes edges(node, first);
    const auto q =
        hn::Add(edges.load(node.q()), hn::IfThenElseZero(edges.are(EdgeStatus::kUntried), first_play));
    const auto prior_per_visit =
        hn::Div(edges.load(node.priors()), hn::Add(edges.load(node.edge_visits()), hn::Set(kFloats, 1)));
    const auto allowed = with_settled ? edges.used : hn::AndNot(edges.are(EdgeStatus::kSettled), edges.used);
    const auto scores =
        hn::IfThenElse(allowed, hn::MulAdd(exploration, prior_per_visit, q), hn::Set(kFloats, kNever));
    const auto highest = hn::MaxOfLanes(kFloats, scores);
    const int edge = first + static_cast<int>(hn::FindKnownFirstTrue(kFloats, hn::Eq(scores, highest)));
    best = hn::GetLane(highest) > best_score ? edge : best;
    best_score = std::max(best_score, hn::GetLane(highest));
  }
  return best;
}

HWY_INLINE void update_value(Node& node, const TreeOptions& options) {
  if (node.seats > 2) return update_max_n_values(static_cast<MaxNNode&>(node), options.max_weight);
  auto sums = hn::Zero(kFloats);
  auto bests = hn::Set(kFloats, -1);
  for (int first = 0; first < node.edge_count; first += hn::Lanes(kFloats)) {
    const EdgeLanes edges(node, first);
    const auto q = edges.load(node.q());
    sums = hn::MulAdd(edges.load(node.edge_visits()), q, sums);
    bests = hn::IfThenElse(edges.are(EdgeStatus::kUntried), bests, hn::Max(bests, q));
  }
  const float mean = (node.estimate + hn::GetLane(hn::SumOfLanes(kFloats, sums))) / (node.visits + 1);
  const float mixed = mean + options.max_weight * (hn::GetLane(hn::MaxOfLanes(kFloats, bests)) - mean);
  node.value = std::min(std::max(mixed, node.proven.floor), node.proven.ceiling);
}

void soften_priors(Node& node, float temperature) {
  const auto least = hn::Set(kFloats, 1e-12F);
  const std::span<float> priors = node.priors();
  std::array<float, kMostEdges> powers;
  auto sums = hn::Zero(kFloats);
  for (int first = 0; first < node.edge_count; first += hn::Lanes(kFloats)) {
    const EdgeLanes edges(node, first);
    const auto logs = hn::Log(kFloats, hn::Max(edges.load(priors), least));
    const auto power = hn::Exp(kFloats, hn::Mul(logs, hn::Set(kFloats, 1 / temperature)));
    hn::StoreU(power, kFloats, &powers[first]);
    sums = hn::Add(sums, hn::IfThenElseZero(edges.used, power));
  }
  const float scale = 1 / hn::GetLane(hn::SumOfLanes(kFloats, sums));
  for (int edge = 0; edge < node.edge_count; ++edge) priors[edge] = scale * powers[edge];
}

int puct_edge(const Node& node, const TreeOptions& options, bool with_settled) {
  return choose_edge(node, options, with_settled);
}

// A walk through the tree is a chain of dependent loads. So in selection and in backup all the walks advance
// a level at a time, which overlaps their cache misses, and those that have arrived are dropped from the list
// without a branch.

void select_untried(std::span<Edge> edges, const TreeOptions& options) {
  constexpr std::size_t kAtOnce = 64;
  std::array<Edge*, kAtOnce> walking;
  for (std::size_t first = 0; first < edges.size(); first += kAtOnce) {
    std::size_t count = 0;
    const auto keep_unless_untried = [&](Edge& edge) {
      walking[count] = &edge;
      count += edge.child() != nullptr && edge.node->status()[edge.index] != EdgeStatus::kFinal ? 1 : 0;
      __builtin_prefetch(edge.child());
    };
    for (Edge& edge : edges.subspan(first, std::min(kAtOnce, edges.size() - first)))
      keep_unless_untried(edge);
    while (count > 0) {
      const std::span level(walking.data(), std::exchange(count, 0));
      for (Edge* const edge : level) *edge = {edge->child(), choose_edge(*edge->child(), options, false)};
      for (Edge* const edge : level) {
        edge->node->visit(edge->index);
        keep_unless_untried(*edge);
      }
    }
  }
}

void refresh(Node& node, const TreeOptions& options) {
  if (options.proofs) gather_proofs(node);
  update_value(node, options);
}

void back_up(std::span<PendingBackup> backups, const TreeOptions& options) {
  while (!backups.empty()) {
    std::size_t count = 0;
    for (const auto [node, top, proof] : backups) {
      Node* const parent = node->parent;
      if (parent == nullptr) continue;
      parent->q()[node->index] = node->value_for(parent->mover);
      backups[count] = {parent, top, proof};
      count += parent != top ? 1 : 0;
    }
    backups = backups.first(count);
    for (PendingBackup& backup : backups) {
      if (backup.proof && options.proofs) backup.proof = gather_proofs(*backup.node);
      update_value(*backup.node, options);
    }
  }
}

}  // namespace outflank::mcts::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace outflank::mcts {

HWY_EXPORT(soften_priors);
HWY_EXPORT(puct_edge);
HWY_EXPORT(select_untried);
HWY_EXPORT(refresh);
HWY_EXPORT(back_up);

void soften_priors(Node& node, float temperature) { HWY_DYNAMIC_DISPATCH(soften_priors)(node, temperature); }

int puct_edge(const Node& node, const TreeOptions& options, bool with_settled) {
  return HWY_DYNAMIC_DISPATCH(puct_edge)(node, options, with_settled);
}

void select_untried(std::span<Edge> edges, const TreeOptions& options) {
  HWY_DYNAMIC_DISPATCH(select_untried)(edges, options);
}

void refresh(Node& node, const TreeOptions& options) { HWY_DYNAMIC_DISPATCH(refresh)(node, options); }

void back_up(std::span<PendingBackup> backups, const TreeOptions& options) {
  HWY_DYNAMIC_DISPATCH(back_up)(backups, options);
}

}  // namespace outflank::mcts
#endif
