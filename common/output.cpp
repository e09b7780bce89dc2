#include "common/output.h"

#include <cstdio>
#include <utility>

namespace outflank::inline common {

Output::Output(std::filesystem::path path, Mode mode) : path_(std::move(path)) {
  if (path_ == "-") return;
  if (mode == Mode::kReplace) {
    replacement_ = std::make_unique<AtomicFile>(path_);
  } else if (std::error_code ignored; std::filesystem::is_regular_file(path_, ignored)) {
    append_to_file(path_, "");
  } else {
    const AtomicFile probe(path_);
  }
}

void Output::write(std::string_view bytes) {
  if (path_ == "-") {
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  } else if (replacement_) {
    replacement_->stream() << bytes;
  } else {
    addition_ += bytes;
  }
}

void Output::commit() {
  if (path_ == "-") {
    std::fflush(stdout);
  } else if (replacement_) {
    replacement_->commit();
  } else if (!addition_.empty()) {
    append_to_file(path_, addition_);
    addition_.clear();
  }
}

}  // namespace outflank::inline common
