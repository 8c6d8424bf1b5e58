#include "brasa/ui.h"

#include "platform/window.h"

double brasa_ui_point_size(void) {
  double left = 0, right = 1, y = 0;
  window_to_game(&left, &y);
  window_to_game(&right, &y);
  return right - left;
}
