// Appends a zip archive to a file.
#include <errno.h>
#include <string.h>
#include <zip.h>

#include "brasa/output.h"
#include "core/error.h"

enum { MADE_ON_UNIX = 3 << 8, NAMES_ARE_UTF8 = 1 << 11, MEMORY_LEVEL = 8 };

static zipFile archive;

static brasa_status check(bool written) {
  return written || fail("the archive cannot be written: %s", strerror(errno));
}

brasa_status brasa_output_open_archive(const char *real_path) {
  brasa_output_close_archive();
  archive = zipOpen64(real_path, APPEND_STATUS_CREATEAFTER);
  return check(archive != NULL);
}

brasa_status brasa_output_add_to_archive(const char *name, const char *bytes, size_t bytes_size, bool compress) {
  if (!archive) return fail("no archive is open");
  // One date for all, so that the same game always packs to the same bytes.
  zip_fileinfo about = {.tmz_date = {.tm_year = 1980, .tm_mday = 1}, .external_fa = 0100644UL << 16};
  return check(zipOpenNewFileInZip4(archive, name, &about, NULL, 0, NULL, 0, NULL, compress ? Z_DEFLATED : 0,
                                    compress ? Z_DEFAULT_COMPRESSION : 0, 0, -MAX_WBITS, MEMORY_LEVEL,
                                    Z_DEFAULT_STRATEGY, NULL, 0, MADE_ON_UNIX, NAMES_ARE_UTF8) == ZIP_OK &&
               zipWriteInFileInZip(archive, bytes, (unsigned)bytes_size) == ZIP_OK &&
               zipCloseFileInZip(archive) == ZIP_OK);
}

brasa_status brasa_output_close_archive(void) {
  zipFile closed = archive;
  archive = NULL;
  return check(!closed || zipClose(closed, NULL) == ZIP_OK);
}
