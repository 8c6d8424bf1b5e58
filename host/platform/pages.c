#include "platform/pages.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

void *pages_take_huge(void) {
  void *block = aligned_alloc(HUGE_PAGE_SIZE, HUGE_PAGE_SIZE);
  if (block) madvise(block, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
  return block;
}

void pages_keep_freed(void) {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 8 << 20); // the arrays by slot are larger, and so still take only the pages in use
#endif
}
