#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace outflank::inline common {

// Aligns to cache lines, and asks for huge pages under large arrays: random reads of a table are otherwise
// slowed by address translation as much as by the cache.
template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class Other>
  explicit AlignedAllocator(const AlignedAllocator<Other>& /*other*/) {}
  friend bool operator==(AlignedAllocator, AlignedAllocator) = default;

  T* allocate(std::size_t count) {
    void* const memory = ::operator new(count * sizeof(T), alignment(count));
#ifdef MADV_HUGEPAGE
    if (count * sizeof(T) >= kHugePage) madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
#endif
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t count) { ::operator delete(memory, alignment(count)); }

 private:
  static constexpr std::size_t kHugePage = 2 << 20;
  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{count * sizeof(T) >= kHugePage ? kHugePage : 64};
  }
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace outflank::inline common
