/* What the two Windows installers share. docs/pack.md tells how they install, and docs/formats.md what they leave. */
#ifndef TASSEL_PACK_SETUP_H
#define TASSEL_PACK_SETUP_H

#include "formats.h"

typedef struct pack_setup {
    pack_files files;       /* to install: the game and its icon */
    pack_files project;     /* beside the script: game.files, which lists them, and any icon.ico and licence.txt */
    const char *icon;       /* the installed file that holds the icon */
    const char *title;      /* the game's name as a file's */
    const char *long_title; /* the same with the publisher, for when another program has the plain one */
    const char *numeric_version;
    bool is_64_bit;
} pack_setup;

/* Reports what would stop either installer. */
bool pack_setup_check(const pack_plan *plan);

/* The size of the game and its prerequisites. */
uint64_t pack_setup_size(const pack_plan *plan);

bool pack_setup_prepare(const pack_plan *plan, pack_setup *setup);

/* An installer unpacks each file under the number of its line in game.files, from 1, in a folder for each hundred. A
 * single folder would be slow on some disks. */
enum { PACK_FILES_A_GROUP = 100 };
size_t pack_setup_number(const pack_setup *setup, const pack_file *file);

/* The names that can only be a player's saves or settings, as PathMatchSpec takes them. Where no hash proves a change,
 * only these stay in place of the package's copy. */
#define PACK_PLAIN_SAVES "*.sav;*.save;save\\*;saves\\*;settings.ini;settings.cfg;options.ini;options.cfg"

const char *pack_backslashes(const char *path);

/* The parts of a test's registry key. */
bool pack_is_user_key(const pack_test *test);
const char *pack_subkey(const pack_test *test);

/* The fixed parts of the scripts, which the build makes from the files of these names. */
extern const unsigned char pack_setup_nsh[], pack_files_nsh[], pack_prerequisites_nsh[];
extern const unsigned char pack_setup_pas[], pack_files_pas[], pack_prerequisites_pas[];

#endif
