#pragma once

namespace outflank::model {

constexpr int round_up(int count, int unit) { return (count + unit - 1) / unit * unit; }

}  // namespace outflank::model
