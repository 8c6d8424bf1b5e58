// How the process gets its memory from the system.
#pragma once

enum { HUGE_PAGE_SIZE = 2 << 20 };

// A block of that size and alignment, for `free`, or NULL. The processor translates its addresses with fewer misses,
// unless the system has no huge page to give.
void *pages_take_huge(void);

// Has `free` keep some pages. A software renderer frees megabytes in each frame, and would fault them in again.
void pages_keep_freed(void);
