#pragma once

#include "selfplay/self_play.h"
#include "training/checkpoint/manifest.h"
#include "training/config/config.h"

namespace outflank::training {

// The time set aside for the closing match of a run that lasts `seconds`.
double closing_seconds(double seconds);

// How much of the budget is spent, from 0 to 1. With a limit on games it never reads the clock. With no limit
// at all it stays at 0.
double budget_spent(const RunConfig& config, const report::Totals& totals);

bool out_of_time(const RunConfig& config, const report::Totals& totals);

// Whether the learner has a batch to draw. Once the last game is played, part of one counts.
bool owes_a_step(const RunConfig& config, const report::Totals& totals);

// Whether there is nothing left to play or to learn.
bool is_finished(const RunConfig& config, const report::Totals& totals);

selfplay::SelfPlay::Plan plan_round(const RunConfig& config, const report::Totals& totals);

}  // namespace outflank::training
