// An event file is a run of checksummed records, each a protobuf message of TensorFlow's type Event. The few
// fields needed are encoded here, which spares the build TensorFlow's schema and the protobuf compiler.

#include "report/tensorboard.h"

#include <fmt/core.h>

#include <bit>
#include <chrono>
#include <nlohmann/json.hpp>

#include "common/files.h"

namespace outflank::report {
namespace {

template <class Number>
std::string raw_bytes(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string varint(std::uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes + static_cast<char>(number);
}

// A field is its number and wire type, then its value.
std::string proto_field(int number, std::uint64_t value) { return varint(number << 3) + varint(value); }
std::string proto_field(int number, double value) { return varint(number << 3 | 1) + raw_bytes(value); }
std::string proto_field(int number, float value) { return varint(number << 3 | 5) + raw_bytes(value); }
std::string proto_field(int number, const std::string& value) {
  return varint(number << 3 | 2) + varint(value.size()) + value;
}

// CRC-32C, which is not zlib's CRC-32, rotated and offset as the record format asks.
std::string masked_crc(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0x82F63B78U);
  }
  return raw_bytes<std::uint32_t>(std::rotr(~crc, 15) + 0xA282EAD8U);
}

std::string event_record(double time, std::uint64_t step, const std::string& what) {
  const std::string event = proto_field(/*wall_time*/ 1, time) + proto_field(/*step*/ 2, step) + what;
  const std::string length = raw_bytes<std::uint64_t>(event.size());
  return length + masked_crc(length) + event + masked_crc(event);
}

// TensorBoard groups the charts by what stands before the slash.
std::string tag_of(const std::string& metric) {
  if (metric.starts_with("elo") || metric == "disc_loss" || metric == "solved_disc_error")
    return "strength/" + metric;
  return (metric.ends_with("_loss") ? "loss/" : "run/") + metric;
}

std::string scalars_record(double time, const nlohmann::json& line) {
  std::string summary;
  for (const auto& [metric, number] : line.items()) {
    if (!number.is_number() || metric == "games") continue;
    summary += proto_field(/*value*/ 1, proto_field(/*tag*/ 1, tag_of(metric)) +
                                            proto_field(/*simple_value*/ 2, number.get<float>()));
  }
  return event_record(time, line.at("games").get<std::uint64_t>(), proto_field(/*summary*/ 5, summary));
}

double unix_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

TensorBoardLog::TensorBoardLog(const std::filesystem::path& run_directory, const nlohmann::json& metrics) {
  const double now = unix_time();
  const double start = now - (metrics.empty() ? 0 : metrics.back().at("seconds").get<double>());
  std::string records = event_record(start, 0, proto_field(/*file_version*/ 3, std::string("brain.Event:2")));
  // A session's start tells a TensorBoard that is already open to forget what it read in the older files.
  constexpr std::uint64_t kStart = 1;
  records += event_record(start, 0, proto_field(/*session_log*/ 7, proto_field(/*status*/ 1, kStart)));
  for (const nlohmann::json& line : metrics) {
    records += scalars_record(start + line.at("seconds").get<double>(), line);
  }

  const std::filesystem::path folder = run_directory / kFolder;
  std::filesystem::create_directories(folder);
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".outflank") continue;
    // An open TensorBoard gets stuck on a file that vanishes, so one is emptied first, and removed next time.
    if (entry.file_size() > 0) {
      std::filesystem::resize_file(entry.path(), 0);
    } else {
      std::filesystem::remove(entry.path());
    }
  }
  file_ = folder / fmt::format("events.out.tfevents.{:.3f}.outflank", now);
  append_to_file(file_, records);
}

void TensorBoardLog::add(const nlohmann::json& line) const {
  append_to_file(file_, scalars_record(unix_time(), line));
}

}  // namespace outflank::report
