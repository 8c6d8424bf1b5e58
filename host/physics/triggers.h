// Keeping the overlaps of triggers from step to step, and reporting each one's beginning and end.
#pragma once

#include "physics/space.h"

// Call it when every body has moved. What was entered is reported in the order in which it was reached.
void triggers_update(space *in);

// Ends the overlaps of bodies that have been removed.
void triggers_forget_removed(space *in);
