// The host advances and draws animations, so that one costs no Lua until it has something to report. A clip is a list
// of frames that never changes. A playhead is one entity's place in a clip, and is either its whole sprite or one of
// its layers. Time is counted in beats: an ordinary frame lasts one.
#pragma once

#include "brasa/entities.h"

enum { BRASA_PLAYHEAD_LIMIT = 4194304 };

/// Frames, and how long each lasts.
BRASA_HANDLE(brasa_clip);

typedef struct {
  double remaining; ///< Beats until the next frame
  double speed;     ///< Beats a second
  brasa_clip clip;
  int32_t frame;     ///< From 0
  brasa_image image; ///< The frame's
  int32_t slot;      ///< Its entity's, or 0 while it is unused
  int32_t next;      ///< The entity's playhead that is drawn after this one, or 0
  uint32_t serial;   ///< Changes when it jumps, which withdraws its unread events
  float x;           ///< Where a layer lies, from the entity's position
  float y;
  bool layered;
  bool hidden;
  bool loop;
  bool paused;
  bool finished; ///< It does not loop, and holds its last frame
  bool fresh;    ///< Its frame is still to be reported
  bool reports_frames;
  bool reports_completion;
} brasa_playhead;

/// Every playhead, by its number.
BRASA_API brasa_playhead *brasa_animation_playheads(void);

/// Makes a clip in which each image lasts its number of beats.
BRASA_API brasa_clip brasa_animation_new_clip(const brasa_image *frames, int32_t frames_count, const double *beats,
                                              int32_t beats_count);

/// Gives an entity a playhead with no clip.
BRASA_API brasa_status brasa_animation_add(int32_t slot, bool layered, int32_t *playhead);

/// Frees a playhead.
BRASA_API brasa_status brasa_animation_remove(int32_t playhead);

/// Makes a layer its entity's frontmost.
BRASA_API brasa_status brasa_animation_raise(int32_t playhead);

/// Jumps to the start of a frame of a clip.
BRASA_API brasa_status brasa_animation_seek(int32_t playhead, brasa_clip clip, int32_t frame);

/// Changes the clip and keeps the place, as nearly as the new clip allows.
BRASA_API brasa_status brasa_animation_replace(int32_t playhead, brasa_clip clip);

/// How much of its clip a playhead has played, from 0 to 1.
BRASA_API double brasa_animation_progress(int32_t playhead);

/// Advances one playhead, even a paused one. However long the step, it reports at most one completion.
BRASA_API brasa_status brasa_animation_step(int32_t playhead, double dt);

/// Advances the playheads of a world's entities, in spawn order.
BRASA_API brasa_status brasa_animation_advance(brasa_world world, double dt);

/// How many events are unread.
BRASA_API int32_t brasa_animation_event_count(void);

/// Reads the oldest event: its playhead, or 0 if it was withdrawn, and the frame that began, or -1 for a completion.
BRASA_API int32_t brasa_animation_take_event(int32_t *frame);
