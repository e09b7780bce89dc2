#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "common/tensor_file.h"

namespace outflank::inline common {

// The processes (ranks) that share a run, and the collective operations between them: an MPI communicator.
// This class itself is a single process, and training/cluster/ derives MPI's from it. Rank 0 is the leader.
// Every rank must make the same calls in the same order, from one thread.
class Ranks {
 public:
  struct Place {
    int rank = 0;
    int count = 1;
    int local_rank = 0;   // among the ranks of this machine
    int local_count = 1;  // the ranks of this machine
    int sharers = 1;      // the ranks that may run on this one's cores, itself included
  };

  enum class To { kAll, kLeader };

  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  static Ranks& alone() {
    static Ranks ranks;
    return ranks;
  }

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] int rank() const { return place_.rank; }
  [[nodiscard]] int count() const { return place_.count; }
  [[nodiscard]] bool is_leader() const { return place_.rank == 0; }

  // Replaces each number with its sum over the ranks (MPI_Allreduce).
  virtual void all_reduce(std::span<float> /*numbers*/) {}

  // Overwrites the other ranks' bytes with the leader's, which must be as many (MPI_Bcast).
  virtual void broadcast_bytes(std::span<std::byte> /*bytes*/) {}

  template <class Plain>
  void broadcast(Plain& value) {
    static_assert(std::is_trivially_copyable_v<Plain>);
    broadcast_bytes(std::as_writable_bytes(std::span(&value, 1)));
  }

  // A vector or string, which takes the leader's length too.
  template <class List>
  void broadcast_list(List& list) {
    std::size_t size = list.size();
    broadcast(size);
    list.resize(size);
    broadcast_bytes(std::as_writable_bytes(std::span(list)));
  }

  // Every rank's rows, end to end in rank order (MPI_Allgatherv).
  template <class Row>
  std::vector<Row> all_gather(std::span<const Row> own) {
    return gather_rows(own, To::kAll);
  }

  // One value from each rank (MPI_Allgather).
  template <class Plain>
  std::vector<Plain> all_gather_one(const Plain& own) {
    return all_gather(std::span(&own, 1));
  }

  // As all_gather(), but only the leader gets the rows (MPI_Gatherv).
  template <class Row>
  std::vector<Row> gather(std::span<const Row> own) {
    return gather_rows(own, To::kLeader);
  }

  // The result lasts until the next call, and no longer than `own`.
  virtual std::span<const std::byte> gather_bytes(std::span<const std::byte> own, std::size_t /*row_bytes*/,
                                                  To /*to*/) {
    return own;
  }

  // Ends the job in good order (MPI_Finalize). A rank that exits without this brings the others down.
  virtual void leave() {}

 protected:
  Place place_;

 private:
  template <class Row>
  std::vector<Row> gather_rows(std::span<const Row> own, To to) {
    static_assert(std::is_trivially_copyable_v<Row>);
    const std::span<const std::byte> bytes = gather_bytes(std::as_bytes(own), sizeof(Row), to);
    std::vector<Row> rows(bytes.size() / sizeof(Row));
    if (!rows.empty()) std::memcpy(static_cast<void*>(rows.data()), bytes.data(), bytes.size());
    return rows;
  }
};

// Makes the other ranks' tensors the leader's.
void broadcast_tensor(Tensor& tensor, Ranks& ranks);
void broadcast_tensors(TensorFile& file, Ranks& ranks);

}  // namespace outflank::inline common
