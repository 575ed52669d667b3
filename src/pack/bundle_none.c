/* The archives of a tool built without libarchive. No format that needs them gets as far as writing. */
#include "bundle.h"

const char *pack_lacks_for_archives(void) {
    return "cannot write tar or deb: this tassel was built without libarchive; install libarchive-dev and build it "
           "again";
}

bool pack_pour_archive(const pack_stage *stage, pack_archive kind, const pack_files *files, pack_sink *sink,
                       void *user) {
    (void)stage, (void)kind, (void)files, (void)sink, (void)user;
    return false;
}
