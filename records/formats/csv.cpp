#include "records/formats/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <initializer_list>

#include "common/error.h"
#include "records/syntax/result_text.h"
#include "records/transcript.h"

namespace outflank::records {
namespace {

using ColumnNames = std::initializer_list<std::string_view>;

const ColumnNames kMoveColumns = {"gamemoves", "moves", "transcript"};

// Takes a row off the front of the text, up to its line break. Nothing if its quotes are wrong.
std::optional<std::vector<std::string>> take_row(std::string_view& text, char separator) {
  namespace x3 = boost::spirit::x3;
  const auto byte = x3::standard::char_ - x3::eol;
  const auto spaces = x3::omit[*x3::lit(' ')];
  const auto quoted = x3::rule<struct Quoted, std::string>() =
      spaces >> '"' >> *(~x3::char_('"') | '"' >> x3::char_('"')) >> '"' >> spaces;
  const auto plain = x3::rule<struct Plain, std::string>() = !x3::lit('"') >> *(byte - x3::lit(separator));
  std::vector<std::string> fields;
  auto next = text.begin();
  if (!x3::parse(next, text.end(), ((quoted | plain) % x3::lit(separator)) >> &(x3::eol | x3::eoi), fields))
    return std::nullopt;
  text.remove_prefix(next - text.begin());
  for (std::string& field : fields) field = std::string(trimmed(field));
  return fields;
}

std::vector<std::string> read_row(Input& input, char separator) {
  constexpr std::size_t kLongestRow = 1 << 20;
  std::string_view rest = input.ahead(kLongestRow);
  const std::size_t ahead = rest.size();
  const std::optional<std::vector<std::string>> fields = take_row(rest, separator);
  if (!fields) {
    input.skip_line();
    throw InputError("a quote is not closed at the end of its field, or the file is cut off");
  }
  input.skip_text(ahead - rest.size());
  if (ahead == kLongestRow && rest.empty()) throw InputError("a row is past the limit of 1 MiB");
  return *fields;
}

std::size_t column_index(const std::vector<std::string>& columns, ColumnNames names) {
  return std::ranges::find_first_of(columns, names) - columns.begin();
}

// A player's name, a colour, or as in eOthello's archive 1 for Black, -1 for White and 0 for a draw.
std::optional<Verdict> parse_winner(const std::string& winner, const Record& record) {
  for (const Seat seat : {kBlack, kWhite}) {
    if (!winner.empty() && clean_name(winner) == record.player(seat)) return Verdict::win_for(seat);
  }
  const std::optional<int> sign = parse_whole(winner);
  return sign && std::abs(*sign) <= 1 ? Verdict{*sign} : parse_result(winner);
}

}  // namespace

std::optional<CsvReader> CsvReader::from_header(Input& input) {
  Input head(Input::Bytes{input.ahead(4096)});
  for (head.skip_blank_lines(); head.peek() != Input::kEnd; head.skip_line(), head.skip_blank_lines()) {
    const std::string line = lower_case(head.rest_of_line());
    for (const char separator : {',', ';', '\t', '|'}) {
      std::string_view text = line;
      std::vector<std::string> columns = take_row(text, separator).value_or(std::vector<std::string>());
      for (std::string& column : columns) std::erase_if(column, [](char c) { return !is_letter(c); });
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
    while (input.peek() == '\n' || input.looking_at("```")) {
      input.skip_line();
      input.get();
    }
    if (input.peek() == Input::kEnd || input.peek() == '\x1a') return false;
    fields = read_row(input, separator_);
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
  record.black = clean_name(field({"black", "blackname", "blackplayer", "blackplayername", "playerblack"}));
  record.white = clean_name(field({"white", "whitename", "whiteplayer", "whiteplayername", "playerwhite"}));
  record.event = clean_name(field({"event", "eventname", "tournament", "tournamentname"}));
  record.date = clean_name(field({"date", "year"}));

  // Of several columns, the one that tells the most.
  std::optional<Verdict> verdict =
      parse_disc_counts(field({"blackscore", "blackdiscs", "blackdisks"}),
                        field({"whitescore", "whitediscs", "whitedisks"}), game.squares());
  if (!verdict) verdict = parse_result(field({"result"}));
  if (!verdict) verdict = parse_winner(field({"winner"}), record);
  if (verdict) record.verdict = verdict;
  if (record.verdict && record.verdict->reason == Verdict::Reason::kUnstated)
    record.verdict->reason = parse_termination(field({"termination", "reason"}), record);
  return true;
}

}  // namespace outflank::records
