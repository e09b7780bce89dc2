#include "records/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <initializer_list>

#include "common/error.h"
#include "records/transcript.h"

namespace outflank::records {
namespace {

using ColumnNames = std::initializer_list<std::string_view>;

const ColumnNames kMoveColumns = {"game_moves", "moves", "transcript"};

// Boost's tokenizer knows escapes, and not CSV's doubled quotes. No text holds this character.
constexpr char kEscape = '\x1b';

// One row, whose quotes may hold line breaks. Leaves its own break.
std::string take_row(Input& input) {
  constexpr std::size_t kLongestRow = 1 << 20;
  std::string row;
  bool quoted = false;
  while (input.peek() != Input::kEnd && (quoted || input.peek() != '\n')) {
    const int c = input.get();
    if (c == '"' && quoted && input.peek() == '"') {
      row += {kEscape, static_cast<char>(input.get())};
    } else if (c != kEscape) {
      row += static_cast<char>(c);
      quoted = quoted != (c == '"');
    }
    if (row.size() > kLongestRow) throw InputError("a row is past the limit of 1 MiB; is a quote left open?");
  }
  if (quoted) input.fail_expecting("a closing quote");
  return row;
}

std::vector<std::string> fields_of(const std::string& row, char separator) {
  std::vector<std::string> fields;
  for (const std::string& field :
       boost::tokenizer(row, boost::escaped_list_separator<char>(kEscape, separator, '"')))
    fields.emplace_back(trimmed(field));
  return fields;
}

std::size_t column_index(const std::vector<std::string>& columns, ColumnNames names) {
  return std::ranges::find_first_of(columns, names) - columns.begin();
}

// 1 is Black and -1 White, as in eOthello's archive.
std::optional<Verdict> parse_winner(const std::string& winner, int squares) {
  const std::optional<int> sign = winner == "black"   ? 1
                                  : winner == "white" ? -1
                                  : winner == "draw"  ? 0
                                                      : parse_whole(winner);
  return sign && std::abs(*sign) <= 1 ? std::optional(Verdict{*sign * squares}) : std::nullopt;
}

}  // namespace

std::optional<CsvReader> CsvReader::from_header(Input& input) {
  Input head(Input::Bytes{input.ahead(4096)});
  for (head.skip_blank_lines(); head.peek() != Input::kEnd; head.skip_line(), head.skip_blank_lines()) {
    std::string line = lower_case(head.rest_of_line());
    std::erase(line, kEscape);
    for (const char separator : {',', ';', '\t'}) {
      std::vector<std::string> columns = fields_of(line, separator);
      for (std::string& column : columns) std::ranges::replace(column, ' ', '_');
      if (column_index(columns, kMoveColumns) == columns.size()) continue;
      for (std::int64_t lines = head.line(); lines > 0; --lines, input.get()) input.skip_line();
      return CsvReader(separator, std::move(columns));
    }
  }
  return std::nullopt;
}

bool CsvReader::read(Input& input, GameBuilder& game) const {
  std::vector<std::string> fields;
  while (std::ranges::all_of(fields, &std::string::empty)) {
    while (input.peek() == '\n') input.get();
    if (input.peek() == Input::kEnd || input.peek() == '\x1a') return false;
    fields = fields_of(take_row(input), separator_);
  }
  const auto field = [&](ColumnNames names) {
    const std::size_t index = column_index(columns_, names);
    return index < std::min(columns_.size(), fields.size()) ? fields[index] : "";
  };
  const std::string moves = field(kMoveColumns);
  if (moves.empty()) throw InputError("the row has no moves");
  while (fields.back().empty()) fields.pop_back();
  if (fields.size() > columns_.size())
    throw InputError(fmt::format("the row has {} fields, and the header {}", fields.size(), columns_.size()));
  for (Input text(Input::Bytes{moves}); text.peek() != Input::kEnd; text.get()) play_rest_of_line(text, game);

  Record& record = game.record();
  record.black = clean_name(field({"black", "black_name", "black_player"}));
  record.white = clean_name(field({"white", "white_name", "white_player"}));
  record.event = clean_name(field({"event", "tournament"}));
  record.date = clean_name(field({"date"}));
  record.verdict = parse_winner(lower_case(field({"winner"})), game.squares());
  return true;
}

}  // namespace outflank::records
