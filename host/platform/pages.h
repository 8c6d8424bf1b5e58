// Memory on huge pages, whose addresses the processor translates with fewer misses.
#pragma once

enum { HUGE_PAGE_SIZE = 2 << 20 };

// A block of that size and alignment, for `free`, or NULL. Where the system has no huge page it lies on small ones.
void *pages_take_huge(void);
