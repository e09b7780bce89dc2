#include "training/cluster/mpi_ranks.h"

#include "training/cluster/cluster.h"

#ifdef OUTFLANK_HAS_MPI

#include <mpi.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "common/system.h"

namespace outflank::training {
namespace {

// No call's result is checked, because MPI's default is to end the job on any error.
class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &place_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place_.count);
    meet_neighbours();
  }

  ~MpiRanks() override {
    if (!left_) MPI_Abort(MPI_COMM_WORLD, 1);
  }

  void all_reduce(std::span<float> numbers) override {
    MPI_Allreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_FLOAT, MPI_SUM,
                  MPI_COMM_WORLD);
  }

  void broadcast_bytes(std::span<std::byte> bytes) override {
    constexpr std::size_t kMostAtOnce = 1 << 30;  // MPI counts with an int
    for (std::size_t done = 0; done < bytes.size(); done += kMostAtOnce) {
      MPI_Bcast(&bytes[done], static_cast<int>(std::min(kMostAtOnce, bytes.size() - done)), MPI_BYTE, 0,
                MPI_COMM_WORLD);
    }
  }

  std::span<const std::byte> gather_bytes(std::span<const std::byte> own, std::size_t row_bytes,
                                          To to) override {
    const auto rows = static_cast<int>(own.size() / row_bytes);
    std::vector<int> counts(count());
    std::vector<int> starts(count());
    MPI_Allgather(&rows, 1, MPI_INT, counts.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
    const std::size_t bytes = to == To::kAll || is_leader() ? (starts.back() + counts.back()) * row_bytes : 0;
    if (joined_.size() < bytes) joined_.resize(bytes);

    MPI_Datatype row{};
    MPI_Type_contiguous(static_cast<int>(row_bytes), MPI_BYTE, &row);
    MPI_Type_commit(&row);
    if (to == To::kAll) {
      MPI_Allgatherv(own.data(), rows, row, joined_.data(), counts.data(), starts.data(), row,
                     MPI_COMM_WORLD);
    } else {
      MPI_Gatherv(own.data(), rows, row, joined_.data(), counts.data(), starts.data(), row, 0,
                  MPI_COMM_WORLD);
    }
    MPI_Type_free(&row);
    return std::span(joined_).first(bytes);
  }

  void leave() override {
    MPI_Finalize();
    left_ = true;
  }

 private:
  // A launcher may pin each rank to cores of its own, or leave them all to share the machine's.
  void meet_neighbours() {
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank(), MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &place_.local_rank);
    MPI_Comm_size(machine, &place_.local_count);
    const CoreSet own = allowed_cores();
    std::vector<CoreSet> all(place_.local_count);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all.data(), sizeof own, MPI_BYTE, machine);
    MPI_Comm_free(&machine);
    const auto overlaps = [&](const CoreSet& other) { return (other & own).any(); };
    place_.sharers = std::max(1, static_cast<int>(std::ranges::count_if(all, overlaps)));
  }

  std::vector<std::byte> joined_;
  bool left_ = false;
};

}  // namespace

std::unique_ptr<Ranks> start_mpi() { return std::make_unique<MpiRanks>(); }

std::string mpi_in_use() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);  // allowed before MPI has started
  const std::string version = text.data();
  return version.substr(0, version.find_first_of(",\n"));
}

}  // namespace outflank::training

#else

namespace outflank::training {

std::unique_ptr<Ranks> start_mpi() { return nullptr; }

std::string mpi_in_use() { return "none"; }

}  // namespace outflank::training

#endif
