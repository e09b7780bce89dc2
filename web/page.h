#pragma once

// The page to play and review on: one HTML file that holds a model, and the engine in WebAssembly.

#include <filesystem>
#include <optional>
#include <vector>

#include "model/evaluator.h"
#include "records/record.h"

namespace outflank::web {

// What the page shows when it is first opened.
struct PageStart {
  std::optional<records::Record> opening;  // of the game to play
  Seat human = kBlack;
  std::optional<int> skill;
  std::optional<std::uint64_t> seed;
  std::vector<records::Record> review;  // if there are any, it opens on these instead
  std::vector<records::Record> drill;   // likewise, with their last positions as problems
};

// Throws InputError unless the page can run the model, and the games are of the model's game. Without a
// `start`, the page takes up whatever was left unfinished in an earlier page of the same name. Beside
// an index.html it also writes the script that lets a browser keep the page for use offline.
void write_page(const std::filesystem::path& path, const model::Model& model,
                const std::optional<PageStart>& start = {});

// Starts $BROWSER or else the desktop's own, and does not wait for it. Having neither is no error.
void open_in_browser(const std::filesystem::path& path);

}  // namespace outflank::web
