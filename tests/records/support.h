#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <string>
#include <vector>

#include "records/ggf.h"
#include "records/reader.h"
#include "records/transcript.h"
#include "tests/support/errors.h"

namespace outflank::records {

inline void PrintTo(const Record& record, std::ostream* out) { *out << to_ggf(record); }

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Black has to pass after these moves; White then has e3 and f6.
inline constexpr const char* kBeforePass = "d3c3b3b2f5a3a1c1";

// Black wins 13-0.
inline constexpr const char* kWipeout = "d3c3b3d2e1d6d7e3f4";

inline Record game_of(const std::string& transcript) { return parse_transcript(transcript, 8); }

// The records in a file of this name and content.
inline std::vector<Record> read_as(const std::string& name, const std::string& content, int size = 8) {
  RecordReader reader(Input::Bytes{content}, name, size);
  std::vector<Record> records;
  while (const std::optional<Record> record = reader.next()) records.push_back(*record);
  return records;
}

inline std::string refusal(const std::string& name, const std::string& content) {
  return testing::input_error([&] { read_as(name, content); });
}

}  // namespace outflank::records
