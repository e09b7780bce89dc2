#include "alphabeta/search/network_guide.h"

#include "alphabeta/search/context.h"
#include "alphabeta/search/pvs_guide.h"
#include "alphabeta/search/searcher.h"
#include "alphabeta/search/served_rules.h"

namespace outflank::alphabeta {

GuideFactory network_guides(const model::Model& model) {
  constexpr std::size_t kTableBytes = 16 << 20;
  if (!Searcher::serves(model)) return {};
  return [context = std::make_shared<SearchContext>(model, Tuning(), kTableBytes)](SearchThread& thread) {
    return with_served_rules<std::unique_ptr<Guide>>(context->game, [&]<class Rules>(const Rules& rules) {
      return std::make_unique<PvsGuide<Rules>>(std::make_shared<Pvs<Rules>>(
          rules, NetworkEvaluation<Rules>(context->network, context->calibration), &context->pruning,
          context->table, thread));
    });
  };
}

}  // namespace outflank::alphabeta
