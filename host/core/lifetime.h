// A subsystem starts when it is first used, and leaves a function here that undoes that. Such functions run last to
// first, once each. Registering one that is already waiting does nothing.
#pragma once

// For what belongs to one game: runs in brasa_core_end_game. One process may run many games, as specs do.
void lifetime_on_end_game(void (*clean_up)(void));

// For what outlives games, such as the sound device: runs in lifetime_exit.
void lifetime_on_exit(void (*clean_up)(void));

// Ends the game and then everything else.
void lifetime_exit(void);
