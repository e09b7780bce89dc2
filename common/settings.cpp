#include "common/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <sstream>

#include "common/error.h"

namespace outflank::inline common {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

// A key with the right name in the wrong section counts as a near miss.
std::size_t key_distance(std::string_view typed, std::string_view key) {
  const auto last_part = [](std::string_view text) { return text.substr(text.rfind('.') + 1); };
  return std::min(edit_distance(typed, key), 2 + edit_distance(last_part(typed), last_part(key)));
}

// The usual names, in papers and other trainers, of the keys that Outflank calls something else.
constexpr auto kUsualNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"learning_rate", "rate"},
    {"lr", "rate"},
    {"c_puct", "exploration"},
    {"cpuct", "exploration"},
    {"c_scale", "q_scale"},
    {"dirichlet_alpha", "noise_alpha"},
    {"dirichlet_epsilon", "noise_weight"},
    {"temperature_moves", "sampled_plies"},
    {"playouts", "simulations"},
    {"visits", "simulations"},
    {"window", "newest"},
    {"buffer_size", "max_positions"},
    {"replay_ratio", "reuse"},
    {"lr_schedule", "hold"},
    {"lambda", "td_lambda"},
    {"filters", "channels"},
});

std::string with_our_name(const std::string& typed) {
  const std::size_t start = typed.rfind('.') + 1;
  for (const auto& [usual, ours] : kUsualNames) {
    if (typed.substr(start) == usual) return typed.substr(0, start).append(ours);
  }
  return typed;
}

// With a stream, because libc++ has no std::from_chars for doubles.
std::optional<double> parse_number(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');  // YAML's 1_000_000
  double value = 0;
  std::istringstream stream(digits);
  if (!(stream >> std::noskipws >> value) || !stream.eof()) return std::nullopt;
  return value;
}

bool same_word(std::string_view typed, std::string_view word) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(typed, word, {}, lower, lower);
}

// Short, and fit for a one-line message.
std::string shown(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string start(text.substr(0, kLongest));
  std::ranges::replace_if(start, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return text.size() > kLongest ? start + "..." : start;
}

// A setting that reads its own text need know only the plain spelling: not 8.0, 1_024 or " true ".
std::string plain_spelling(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  const std::optional<double> number = parse_number(text);
  return number ? fmt::format("{}", *number) : std::string(text);
}

bool is_number_with_comma(std::string_view text) {
  return text.find(',') != std::string_view::npos &&
         text.find_first_not_of("0123456789,.+-eE") == std::string_view::npos;
}

}  // namespace

template <class Number>
void Settings::number(std::string_view name, Number& field, double low, double high, std::string_view help) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  add({std::string(name), fmt::format("a {}number from {} to {}", kWhole ? "whole " : "", low, high),
       std::string(help), [&field] { return fmt::format("{}", field); },
       [&field, low, high](std::string_view text) {
         const std::optional<double> value = parse_number(text);
         const bool allowed =
             value && *value >= low && *value <= high && (!kWhole || *value == std::floor(*value));
         if (allowed) field = static_cast<Number>(*value);
         return allowed;
       }});
}

template void Settings::number(std::string_view, int&, double, double, std::string_view);
template void Settings::number(std::string_view, std::int64_t&, double, double, std::string_view);
template void Settings::number(std::string_view, float&, double, double, std::string_view);
template void Settings::number(std::string_view, double&, double, double, std::string_view);

void Settings::flag(std::string_view name, bool& field, std::string_view help) {
  add({std::string(name), "true or false", std::string(help), [&field] { return field ? "true" : "false"; },
       [&field](std::string_view text) {
         const auto is = [&](std::string_view word) { return same_word(text, word); };
         const bool yes = is("true") || is("yes") || is("on") || is("1");
         const bool allowed = yes || is("false") || is("no") || is("off") || is("0");
         if (allowed) field = yes;
         return allowed;
       }});
}

void Settings::choice(std::string_view name, std::string& field, std::vector<std::string> choices,
                      std::string_view help) {
  std::string allowed = fmt::format("{}", fmt::join(choices, " or "));
  add({std::string(name), std::move(allowed), std::string(help), [&field] { return field; },
       [&field, words = std::move(choices)](std::string_view text) {
         const auto found =
             std::ranges::find_if(words, [&](const std::string& word) { return same_word(text, word); });
         if (found != words.end()) field = *found;
         return found != words.end();
       }});
}

void Settings::text(std::string_view name, std::string& field, std::string_view allowed,
                    std::string_view help) {
  add({std::string(name), std::string(allowed), std::string(help), [&field] { return field; },
       [&field](std::string_view text) {
         const bool one_line = std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
         if (one_line) field = text;
         return one_line;
       }});
}

void Settings::add(Entry entry) {
  entry.key.insert(0, prefix_);
  entries_.push_back(std::move(entry));
}

void Settings::set(std::string_view key, std::string_view value) const {
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  if (entry == entries_.end()) {
    const std::string typed = shown(key);
    if (entries_.empty()) throw InputError(fmt::format("unknown key '{}'; there are no options here", typed));
    const Entry& nearest = *std::ranges::min_element(
        entries_, {}, [&](const Entry& known) { return key_distance(with_our_name(typed), known.key); });
    throw InputError(fmt::format("unknown key '{}'; did you mean '{}'?", typed, nearest.key));
  }
  if (entry->set(value) || entry->set(plain_spelling(value))) return;
  throw InputError(
      fmt::format("{} must be {}, not '{}'{}", key, entry->allowed, shown(value),
                  is_number_with_comma(value) ? "; write numbers without commas, as in 0.5 or 1000" : ""));
}

std::map<std::string, std::string> Settings::values() const {
  std::map<std::string, std::string> values;
  for (const Entry& entry : entries_) values[entry.key] = entry.get();
  return values;
}

void assign(const Settings& settings, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos)
    throw InputError(fmt::format("--set takes KEY=VALUE, not '{}'", assignment));
  try {
    settings.set(assignment.substr(0, equals), assignment.substr(equals + 1));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--set: {}", error.what()));
  }
}

}  // namespace outflank::inline common
