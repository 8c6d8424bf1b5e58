#include "platform/pages.h"

#include <stdlib.h>
#include <sys/mman.h>

void *pages_take_huge(void) {
  void *block = aligned_alloc(HUGE_PAGE_SIZE, HUGE_PAGE_SIZE);
  if (block) madvise(block, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
  return block;
}
