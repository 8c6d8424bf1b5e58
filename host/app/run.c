// The host's loop. The framework's brasa.app reads the command line and runs each frame.
#include <stdio.h>
#include <stdlib.h>

#include "brasa.h"
#include "brasa/window.h"
#include "core/lifetime.h"
#include "platform/clock.h"
#include "platform/pages.h"
#include "script/state.h"

int brasa_main(int argument_count, char **arguments, void (*prepare)(struct lua_State *lua)) {
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ); // a game's print shows at once, even through a pipe
  atexit(lifetime_exit);                 // a script may call os.exit
  pages_keep_freed();
  if (!script_open(argument_count, arguments, prepare)) {
    fputs("brasa: cannot start Lua\n", stderr);
    return 1;
  }
  int exit_code = 0;
  if (!script_call_app("start", &exit_code))
    while (!script_call_app("frame", &exit_code))
      if (!brasa_window_is_headless()) clock_pace(brasa_window_frame_period());
  script_close();
  return exit_code;
}
