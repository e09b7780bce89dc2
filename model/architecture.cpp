#include "model/architecture.h"

#include <array>

#include "model/pattern/architecture.h"
#include "model/resnet/architecture.h"

namespace outflank::model {

std::span<const Architecture* const> architectures() {
  static const std::array table = {
      &pattern_architecture(),
      &resnet_architecture(),
  };
  return table;
}

}  // namespace outflank::model
