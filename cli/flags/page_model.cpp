#include "cli/flags/page_model.h"

#include <fmt/core.h>

#include <cstdio>

#include "common/error.h"

namespace outflank::cli {

const model::Model& page_model(const engine::PlayerSpec& player, const std::string& text) {
  if (player.model() == nullptr)
    throw InputError(fmt::format("the page needs a model, such as 'pretrained', and '{}' is not one", text));
  if (player.model_path() != text)
    fmt::print(stderr, "outflank: the page has its own search, so it takes only this player's model\n");
  return *player.model();
}

}  // namespace outflank::cli
