#include "cli/terminal/review_summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/terminal/json_line.h"
#include "engine/annotation.h"

namespace outflank::cli {
namespace {

constexpr std::array kPhases = {"opening", "midgame", "endgame"};

// Each is a third of the squares that are played on: twenty moves on 8x8.
int phase_of(const Position& position) {
  const int played_on = position.size() * position.size() - 4;
  return std::clamp(3 * (played_on - position.empties()) / played_on, 0, 2);
}

double discs_lost(const engine::MoveLoss& loss) { return loss.best.margin() - loss.played.margin(); }

}  // namespace

std::string summary_name(const records::Record& record, Seat seat) {
  return record.player(seat).empty() ? seat_name(seat) : record.player(seat);
}

void ReviewSummary::add(int number, const records::Record& record, const engine::GameLosses& losses) {
  for (Seat seat = 0; seat < record.start.players(); ++seat) {
    if (only_.empty() || only_ == summary_name(record, seat)) add_seat(number, record, losses, seat);
  }
}

void ReviewSummary::add_seat(int number, const records::Record& record, const engine::GameLosses& losses,
                             Seat seat) {
  const std::string name = summary_name(record, seat);
  const auto known = std::ranges::find(players_, name, &Player::name);
  Player& player = known != players_.end() ? *known : players_.emplace_back(Player{name});
  ++player.games;

  const std::optional<int> exit = book_ != nullptr ? book_->exit_ply(record) : std::nullopt;
  engine::LiveGame game(record.start);
  for (int ply = 0; ply < record.moves.size(); game.play(record.moves[ply++])) {
    const Position& position = game.position();
    if (position.to_move() != seat) continue;
    const Place place = {number, ply, move_name(record.moves[ply], position.size())};
    if (ply == exit && ply >= record.given_plies)
      player.exits.push_back({place, book_->names.of(game.record())});
    const std::optional<engine::MoveLoss>& loss = losses[ply];
    if (!loss || discs_lost(*loss) <= 0) continue;
    player.lost[phase_of(position)] += discs_lost(*loss);
    player.worst.push_back({place, move_name(loss->best.move, position.size()), *loss});
  }
  std::ranges::stable_sort(player.worst, std::greater(),
                           [](const Fault& fault) { return discs_lost(fault.loss); });
  player.worst.resize(std::min<std::size_t>(player.worst.size(), worst_));
}

void ReviewSummary::print(bool json) const {
  std::vector<Player> players = players_;
  std::ranges::stable_sort(players, std::greater(), &Player::games);
  for (const Player& player : players) json ? print_json(player) : print_text(player);
}

void ReviewSummary::print_json(const Player& player) const {
  const auto json_of = [](const Place& place) {
    return nlohmann::ordered_json{{"game", place.game}, {"ply", place.ply}, {"played", place.move}};
  };
  nlohmann::ordered_json line = {
      {"name", player.name},
      {"games", player.games},
      {"mean_disc_loss", (player.lost[0] + player.lost[1] + player.lost[2]) / player.games}};
  for (int phase = 0; phase < kPhases.size(); ++phase)
    line["phases"][kPhases[phase]] = player.lost[phase] / player.games;
  if (book_ != nullptr) line["left_book"] = nlohmann::ordered_json::array();
  for (const BookExit& exit : player.exits) {
    nlohmann::ordered_json& item = line["left_book"].emplace_back(json_of(exit));
    if (!exit.opening.empty()) item["opening"] = exit.opening;
  }
  line["worst"] = nlohmann::ordered_json::array();
  for (const Fault& fault : player.worst) {
    line["worst"]
        .emplace_back(json_of(fault))
        .update({{"better", fault.better},
                 {"disc_loss", discs_lost(fault.loss)},
                 {"exact", fault.loss.best.exact}});
  }
  print_json_line(line);
}

void ReviewSummary::print_text(const Player& player) const {
  fmt::print("\n{}, in {} game{}\n  Discs lost a game: {:.1f}", player.name, player.games,
             player.games == 1 ? "" : "s", (player.lost[0] + player.lost[1] + player.lost[2]) / player.games);
  for (int phase = 0; phase < kPhases.size(); ++phase)
    fmt::print("{} {} {:.1f}", phase == 0 ? ";" : ",", kPhases[phase], player.lost[phase] / player.games);
  fmt::print("\n");
  if (book_ != nullptr) {
    double moves = 0;
    for (const BookExit& exit : player.exits) moves += exit.ply + 1;
    fmt::print(
        "  First to leave the book: in {} of them{}\n", player.exits.size(),
        player.exits.empty() ? "" : fmt::format(", on average at move {:.1f}", moves / player.exits.size()));
  }
  for (const BookExit& exit :
       std::span(player.exits).first(std::min<std::size_t>(player.exits.size(), worst_))) {
    fmt::print("    game {}, move {}: {}{}\n", exit.game, exit.ply + 1, exit.move,
               exit.opening.empty() ? "" : fmt::format(" ({})", exit.opening));
  }
  if (!player.worst.empty()) fmt::print("  Worst moves:\n");
  for (const Fault& fault : player.worst) {
    fmt::print("    game {}, move {}: {} lost {}; {} was better\n", fault.game, fault.ply + 1, fault.move,
               engine::loss_text(fault.loss), fault.better);
  }
}

}  // namespace outflank::cli
