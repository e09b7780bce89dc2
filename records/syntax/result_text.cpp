#include "records/syntax/result_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "common/error.h"
#include "records/text.h"

namespace outflank::records {
namespace {

using Phrases = std::initializer_list<std::string_view>;

bool is_any_of(std::string_view text, Phrases phrases) { return std::ranges::count(phrases, text) > 0; }

// As people, R and pandas write a missing value.
bool is_missing(std::string_view text) {
  return is_any_of(lower_case(trimmed(text)), {"", "?", "-", "na", "n/a", "nan", "null", "unknown"});
}

// Whether a word of the lower-case text begins one of the phrases.
bool mentions(const std::string& text, Phrases phrases) {
  std::string words = " " + text;
  std::ranges::replace_if(words, [](char c) { return !is_letter(c); }, ' ');
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return words.find(" " + std::string(phrase)) != std::string::npos;
  });
}

// Time comes before forfeits, since PGN's own name for it is "time forfeit".
Verdict::Reason reason_named(const std::string& text) {
  using enum Verdict::Reason;
  if (mentions(text, {"resign", "gave up", "gives up"})) return kResigned;
  if (mentions(text, {"time", "overtime", "outoftime", "flag", "clock", "temps", "zeit", "tiempo", "tempo"}))
    return kTimedOut;
  if (mentions(text, {"agree", "mutual"})) return kAgreed;
  return mentions(text, {"forfeit", "abandon", "disconnect", "default", "infraction", "illegal", "crash"})
             ? kForfeited
             : kUnstated;
}

// What follows "B+" or "W+".
std::optional<Verdict> parse_win(Seat winner, const std::string& how) {
  using enum Verdict::Reason;
  if (const std::optional<double> lead = parse_decimal(how))
    return Verdict{static_cast<int>(std::lround(winner == kBlack ? *lead : -*lead))};
  const Verdict::Reason reason = how == "r"   ? kResigned
                                 : how == "t" ? kTimedOut
                                 : how == "f" ? kForfeited
                                              : reason_named(how);
  return how.empty() || reason != kUnstated ? std::optional(Verdict::win_for(winner, reason)) : std::nullopt;
}

std::optional<Verdict> parse_stated_result(const std::string& text) {
  if (is_any_of(text, {"0", "draw", "d", "tie", "jigo", "=", "1/2-1/2", "1/2", "0.5-0.5", "0,5-0,5", "½-½"}))
    return Verdict{};
  if (is_any_of(text, {"black", "b", "blackwins", "blackwon"})) return Verdict::win_for(kBlack);
  if (is_any_of(text, {"white", "w", "whitewins", "whitewon"})) return Verdict::win_for(kWhite);
  if (text.starts_with("b+") || text.starts_with("w+"))
    return parse_win(text[0] == 'b' ? kBlack : kWhite, text.substr(2));
  if (is_one_of(text[0], "+-")) {
    const std::optional<int> margin = parse_whole(text);
    return margin ? std::optional(Verdict{*margin}) : std::nullopt;
  }
  const std::size_t dash = text.find_first_of("-:");
  const std::optional<int> black = parse_whole(text.substr(0, dash));
  const std::optional<int> white = parse_whole(text.substr(dash + 1));
  if (dash == std::string::npos || !black || !white || *white < 0) return std::nullopt;
  return Verdict{*black - *white};
}

}  // namespace

std::optional<Verdict> parse_result(std::string_view text) {
  std::string plain = lower_case(with_plain_minus(trimmed(text)));
  std::erase(plain, ' ');
  if (is_missing(plain) || is_any_of(plain, {"*", "void", "unfinished", "0-0"})) return std::nullopt;
  if (const std::optional<Verdict> verdict = parse_stated_result(plain)) return verdict;
  throw InputError(
      fmt::format("cannot read the result {}; write it as 33-31, 1-0, +2 or B+2", excerpt(text)));
}

std::optional<Verdict> parse_disc_counts(std::string_view black, std::string_view white, int squares) {
  const auto count = [](std::string_view text) -> std::optional<int> {
    if (is_missing(text)) return std::nullopt;
    if (const std::optional<int> discs = parse_whole(text)) return *discs < 0 ? std::nullopt : discs;
    throw InputError(fmt::format("cannot read the count of discs {}", excerpt(text)));
  };
  const std::optional<int> blacks = count(black);
  const std::optional<int> whites = count(white);
  if (blacks == whites && blacks.value_or(0) == 0) return std::nullopt;
  return Verdict{blacks.value_or(squares - whites.value_or(0)) -
                 whites.value_or(squares - blacks.value_or(0))};
}

Verdict::Reason parse_termination(std::string_view text, const Record& record) {
  std::string words = lower_case(text);
  for (const Seat seat : {kBlack, kWhite}) {
    const std::string name = lower_case(record.player(seat)) + ' ';
    if (words.starts_with(name)) words.erase(0, name.size());
  }
  return reason_named(words);
}

Verdict::Reason reason_in_comment(std::string_view comment) {
  const std::string text = lower_case(comment);
  const bool is_set_phrase =
      words_of(text).size() == 1 ||
      mentions(text, {"on time", "by time", "out of time", "time forfeit", "timeout", "timed out", "time up",
                      "flag fell", "resign", "disconnect", "forfeits", "by forfeit", "by agreement"});
  return is_set_phrase ? reason_named(text) : Verdict::Reason::kUnstated;
}

std::string result_text(const Record& record) {
  const std::optional<int> margin = record.result();
  if (!margin) return "*";
  if (!record.score()) return *margin > 0 ? "1-0" : "0-1";
  const int black = (record.start.size() * record.start.size() + *margin) / 2;
  return fmt::format("{}-{}", black, black - *margin);
}

}  // namespace outflank::records
