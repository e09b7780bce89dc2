#include "records/ggf.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "common/error.h"
#include "records/game_builder.h"
#include "records/syntax/move_text.h"
#include "records/syntax/properties.h"
#include "records/syntax/result_text.h"

namespace outflank::records {
namespace {

// What follows the result for each Verdict::Reason. GGF has none for a forfeit.
constexpr std::array<std::string_view, 5> kReasonSuffixes = {"", ":r", ":t", ":s", ":r"};

// From "8 -------- ... *": the size, the cells and the side to move.
Position parse_board(std::string_view value) {
  std::string text = lower_case(value);
  std::erase_if(text, [](char c) { return is_one_of(c, " \t\n"); });
  const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  const int size = parse_whole(text.substr(0, digits)).value_or(0);
  if (size == 0 || text.size() != digits + size * size + 1 || !is_one_of(text.back(), "*xo")) {
    throw InputError("BO does not hold a size, that board's squares and the side to move");
  }
  return Position::from_cells(text.substr(digits, size * size), text.back() == 'o' ? kWhite : kBlack);
}

std::string board_text(const Position& position) {
  std::string cells = position.cells();
  std::ranges::replace(cells, 'X', '*');
  std::string text = std::to_string(position.size());
  for (std::size_t row = 0; row < cells.size(); row += position.size()) {
    text += " " + cells.substr(row, position.size());
  }
  return text + (position.to_move() == kBlack ? " *" : " O");
}

// The server takes the komi off the margin; a Verdict is in discs.
std::optional<Verdict> parse_ggf_result(std::string_view result, double komi, int squares) {
  constexpr double kUnfinished = -127;  // as Edax has it
  const std::size_t colon = std::min(result.find(':'), result.size());
  const std::optional<double> margin = parse_decimal(result.substr(0, colon));
  const auto suffix = std::ranges::find(kReasonSuffixes, result.substr(colon));
  if (!margin || suffix == kReasonSuffixes.end()) return parse_result(result);
  if (*margin == kUnfinished) return std::nullopt;
  const auto reason = Verdict::Reason(suffix - kReasonSuffixes.begin());
  const double discs = std::abs(*margin) == squares ? *margin : *margin + komi;  // a forfeit's has no komi
  return Verdict{static_cast<int>(std::lround(discs)), reason};
}

std::string ggf_result(const Record& record) {
  const std::optional<int> margin = record.result();
  if (!margin) return "?";
  const Verdict::Reason reason = record.verdict.value_or(Verdict{}).reason;
  return fmt::format("{:+}.000{}", *margin, kReasonSuffixes[static_cast<int>(reason)]);
}

// Seconds from "[[[DAYS.]HOURS:]MINUTES:]SECONDS", which GGS may follow with a comma and a count of moves.
std::optional<double> parse_ggf_time(std::string_view text) {
  text = trimmed(text.substr(0, text.find(',')));
  if (text.empty()) return 0;
  std::vector<std::string_view> fields = split(text, ':');
  std::optional<double> days = 0;
  if (const std::size_t dot = fields.front().find('.'); fields.size() == 3 && dot != std::string_view::npos) {
    days = parse_decimal(fields.front().substr(0, dot));
    fields.front().remove_prefix(dot + 1);
  }
  if (!days || fields.size() > 3) return std::nullopt;
  double seconds = 0;
  for (const std::string_view field : fields) {
    const std::optional<double> value = parse_decimal(field, kLongestClock);
    if (!value || *value < 0) return std::nullopt;
    seconds = seconds * 60 + *value;
  }
  seconds += *days * 24 * 60 * 60;
  return seconds >= 0 && seconds <= kLongestClock ? std::optional(seconds) : std::nullopt;
}

// From "TIME/INCREMENT/EXTENSION", whose last two may be empty or absent. A clock of no time is no clock.
std::optional<TimeControl> parse_ggf_clock(std::string_view text) {
  std::vector<std::string_view> fields = split(text, '/');
  fields.resize(3);
  const std::optional<double> seconds = parse_ggf_time(fields[0]);
  const std::optional<double> increment = parse_ggf_time(fields[1]);
  const std::optional<double> extension = parse_ggf_time(fields[2]);
  if (!seconds || !increment || !extension || *seconds + *increment + *extension == 0) return std::nullopt;
  return TimeControl{*seconds, *increment, *extension};
}

std::string ggf_time(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::ceil(std::clamp(seconds, 0.0, kLongestClock)));
  const std::string text = fmt::format("{:02}:{:02}", whole / 60 % 60, whole % 60);
  return whole >= 3600 ? fmt::format("{:02}:{}", whole / 3600, text) : text;
}

std::string clock_property(std::string_view name, const std::optional<TimeControl>& clock) {
  if (!clock) return "";
  std::string text = ggf_time(clock->seconds);
  if (clock->increment > 0 || clock->extension > 0) text += '/';
  if (clock->increment > 0) text += ggf_time(clock->increment);
  if (clock->extension > 0) text += '/' + ggf_time(clock->extension);
  return fmt::format("{}[{}]", name, text);
}

std::string clock_properties(const Record& record) {
  const auto& [black, white] = record.clocks;
  return black == white ? clock_property("TI", black)
                        : clock_property("TB", black) + clock_property("TW", white);
}

// From "MOVE/EVALUATION/SECONDS", whose last two may be empty or absent.
void play_ggf_move(std::string_view text, Seat seat, GameBuilder& game) {
  std::vector<std::string_view> fields = split(text, '/');
  fields.resize(3);
  game.play(trimmed(fields[0]), seat,
            {parse_decimal(fields[1]), fields[2].empty() ? std::nullopt : parse_ggf_time(fields[2])});
}

std::string annotation_text(const MoveAnnotation& annotation) {
  const auto& [evaluation, seconds] = annotation;
  std::string text;
  if (evaluation || seconds) text += '/';
  if (evaluation) text += fmt::format("{:.2f}", *evaluation);
  if (seconds) text += fmt::format("/{:.3f}", *seconds);
  return text;
}

}  // namespace

bool read_ggf(Input& input, GameBuilder& game) {
  for (input.skip_blank_lines(); input.peek() == ';'; input.skip_blank_lines()) input.skip_line();
  if (input.peek() == Input::kEnd) return false;
  const std::string games_on_line = input.take_while(is_digit);  // in the server's archives
  input.skip_blank_lines();

  Record& record = game.record();
  std::string result;
  double komi = 0;
  PropertyReader properties(input);
  while (const std::optional<Property> property = properties.next()) {
    const auto& [name, value] = *property;
    const std::string word = lower_case(trimmed(value));
    if (name == "b" || name == "w") {
      play_ggf_move(word, name == "b" ? kBlack : kWhite, game);
    } else if (name == "bo") {
      game.start_from(parse_board(word));
    } else if (name == "gm" && word != "othello" && word != "reversi") {
      throw InputError(fmt::format("GM is {}, not Othello", excerpt(value)));
    } else if (name == "ty" && is_one_of('a', word.substr(0, word.find("rand")))) {
      throw InputError(fmt::format("TY {} is anti-Othello, which the fewest discs win", excerpt(value)));
    }
    if (name == "pb") record.black = clean_name(value);
    if (name == "pw") record.white = clean_name(value);
    if (name == "pc") record.event = clean_name(value);
    if (name == "dt") record.date = clean_name(value);
    if (name == "ti" || name == "tb") record.clocks[kBlack] = parse_ggf_clock(word);
    if (name == "ti" || name == "tw") record.clocks[kWhite] = parse_ggf_clock(word);
    if (name == "re") result = word;
    if (name == "km") komi = parse_decimal(word).value_or(0);
  }
  if (games_on_line == "2" && input.peek() == Input::kEnd) input.fail_expecting("the line's second game");
  record.verdict = parse_ggf_result(result, komi, game.squares());
  return true;
}

Record parse_ggf(std::string_view one_game) {
  Input input(Input::Bytes{one_game});
  GameBuilder game(8);
  try {
    if (!read_ggf(input, game)) throw InputError("there is no game");
    input.skip_blank_lines();
    if (input.peek() != Input::kEnd) input.fail_expecting("nothing after the game");
  } catch (const InputError& error) {
    throw InputError(fmt::format("ply {}: {}", game.ply(), error.what()));
  }
  Record record = game.finish();
  if (record.end() != game.position()) record.moves.push_back(kPass);
  return record;
}

std::string to_ggf(const Record& record) {
  const int size = record.start.size();
  std::string text = fmt::format(
      "(;GM[Othello]{}{}{}{}RE[{}]{}TY[{}]BO[{}]", text_property("PC", record.event),
      text_property("DT", record.date), text_property("PB", record.black), text_property("PW", record.white),
      ggf_result(record), clock_properties(record), size, board_text(record.start));
  Seat seat = record.start.to_move();
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const std::string name = capital_move_name(record.moves[ply], size);
    text += fmt::format("{}[{}{}]", "BW"[seat], name, annotation_text(record.annotation(ply)));
    seat = other(seat);
  }
  return text + ";)";
}

}  // namespace outflank::records
