/* The script in an effect's comments. Its lines run in order:
 *
 *     //: set NAME NUMBER...       sets a parameter, an element or a member; a matrix goes by rows
 *     //: get NAME NUMBER...       checks what it holds
 *     //: texture NAME R G B A...  sets a texture parameter to one row of texels
 *     //: slot N R G B A...        binds such a texture to a sampler register, for the next draw
 *     //: pass N                   picks the pass of the first technique that is drawn from here on
 *     //: draw R G B A             draws it, and checks the pixel in the middle
 *     //: warns TEXT               is for the step that compiles: the only warnings are those with such a text */
#include "host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_NUMBERS 64
#define TOLERANCE 0.01f /* a target has eight bits a channel */

typedef struct script_line {
    const char *verb, *name;
    float numbers[MAX_NUMBERS];
    UINT count;
} script_line;

static script_line parse_line(char *text) {
    script_line line = {.verb = strtok(text, " \r\n"), .name = ""};
    if (strcmp(line.verb, "draw") != 0) {
        line.name = strtok(NULL, " \r\n");
    }
    for (const char *word; line.count < MAX_NUMBERS && (word = strtok(NULL, " \r\n")) != NULL;) {
        line.numbers[line.count++] = strtof(word, NULL);
    }
    return line;
}

static void compare(const script_line *line, const float *got) {
    for (UINT i = 0; i < line->count; i++) {
        if (!(fabsf(got[i] - line->numbers[i]) <= TOLERANCE)) {
            host_fail("number %u is %g, not %g", i, (double)got[i], (double)line->numbers[i]);
        }
    }
}

/* Returns whether the line checked a value. */
static bool run_line(ID3DXEffect *effect, const script_line *line, UINT *pass) {
    float got[MAX_NUMBERS] = {0};
    if (strcmp(line->verb, "draw") == 0) {
        device_draw(effect, *pass, got);
        compare(line, got);
        return true;
    }
    if (strcmp(line->verb, "get") == 0) {
        HOST_TRY(FX(effect, GetFloatArray, line->name, got, line->count));
        compare(line, got);
        return true;
    }
    if (strcmp(line->verb, "set") == 0) {
        HOST_TRY(FX(effect, SetFloatArray, line->name, line->numbers, line->count));
    } else if (strcmp(line->verb, "texture") == 0) {
        HOST_TRY(FX(effect, SetTexture, line->name, device_texture(line->numbers, line->count / 4)));
    } else if (strcmp(line->verb, "slot") == 0) {
        IDirect3DDevice9 *device;
        HOST_TRY(FX(effect, GetDevice, &device));
        HOST_TRY(IDirect3DDevice9_SetTexture(device, strtoul(line->name, NULL, 10),
                                             device_texture(line->numbers, line->count / 4)));
    } else if (strcmp(line->verb, "pass") == 0) {
        *pass = (UINT)strtoul(line->name, NULL, 10);
    } else if (strcmp(line->verb, "warns") != 0) {
        host_fail("there is no verb '%s'", line->verb);
    }
    return false;
}

unsigned script_run(ID3DXEffect *effect, const char *path) {
    FILE *source = fopen(path, "r");
    if (!source) {
        host_fail("the source cannot be read");
        return 0;
    }
    char text[1024];
    unsigned values = 0;
    UINT pass = 0;
    for (unsigned number = 1; fgets(text, sizeof text, source); number++) {
        if (strncmp(text, "//: ", 4) == 0) {
            script_line line = parse_line(text + 4);
            host_doing("%s:%u", path, number);
            values += run_line(effect, &line, &pass);
        }
    }
    fclose(source);
    return values;
}
