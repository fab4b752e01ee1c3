// Tunes the process's allocator.
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>

// Threads come and go with every frame. With a heap for each, the freed memory that they keep grows along a sequence.
[[maybe_unused]] static const int has_one_heap = mallopt(M_ARENA_MAX, 1);
#endif

// Huge pages go under every large allocation. A big mesh or film otherwise spends a third of its time in page faults,
// and most distributions give huge pages only on request. AddressSanitizer needs the allocator to itself.
#if defined(MADV_HUGEPAGE) && !defined(RAYKILN_SANITIZE)

void* operator new(std::size_t bytes) {
  void* memory = std::malloc(bytes > 0 ? bytes : 1);
  if (memory == nullptr) throw std::bad_alloc();
  constexpr std::size_t huge_page = std::size_t(2) << 20;
  if (bytes >= 2 * huge_page) {
    const std::size_t to_boundary = -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
    madvise(static_cast<char*>(memory) + to_boundary, (bytes - to_boundary) / huge_page * huge_page, MADV_HUGEPAGE);
  }
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

#endif
