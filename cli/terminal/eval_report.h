#pragma once

// How eval shows its results: as text, or as one JSON line each.

#include <string>

#include "arena/grading.h"
#include "arena/match.h"

namespace outflank::cli {

void print_match_heading(const std::string& player, int seats);
void print_match_row(const std::string& opponent, const arena::MatchResult& match, bool on_clock);

void print_grades(const std::string& player, const std::string& file, const arena::Grades& grades, bool json);

}  // namespace outflank::cli
