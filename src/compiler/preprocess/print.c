/* The preprocessor's result as text, as `fxc /P` writes it. */
#include "compiler/preprocess/preprocessor.h"

#define PRINT_MOST_BLANK_LINES 8 /* a longer gap is a #line */

typedef struct print_job {
    tsli_compiler *c;
    tsli_text text;
    const char *path; /* the file and line that the text has reached; null when a #line is due */
    uint32_t line;
    uint32_t last_token; /* where the line's last token starts in the text, or the text's length if it has none */
    uint16_t packing;
} print_job;

static void print_end_line(print_job *job) {
    if (job->last_token < job->text.count) {
        tsli_put(job->c, &job->text, "\n");
        job->line++;
    }
    job->last_token = job->text.count;
}

static void print_line_directive(print_job *job, tsli_location at) {
    tsli_print(job->c, &job->text, "#line %u \"", at.line);
    for (const char *letter = at.path; *letter; letter++) {
        bool is_special = *letter == '"' || *letter == '\\';
        tsli_put(job->c, &job->text, is_special ? "\\" : "");
        tsli_put_bytes(job->c, &job->text, (unsigned char)*letter < ' ' ? " " : letter, 1);
    }
    tsli_put(job->c, &job->text, "\"\n");
    job->path = at.path;
    job->line = at.line;
}

static void print_go_to(print_job *job, tsli_location at) {
    bool is_same_file = job->path && strcmp(job->path, at.path) == 0;
    if (is_same_file && at.line == job->line) {
        return;
    }
    print_end_line(job);
    if (!is_same_file || at.line < job->line || at.line - job->line > PRINT_MOST_BLANK_LINES) {
        print_line_directive(job, at);
    }
    for (; job->line < at.line; job->line++) {
        tsli_put(job->c, &job->text, "\n");
    }
    tsli_put_bytes(job->c, &job->text, at.line_text, TSLI_MIN(strspn(at.line_text, " \t"), at.line_length));
    job->last_token = job->text.count;
}

/* Whether the last two tokens, the second of which starts at `second`, would be read as something else. */
static bool print_runs_together(print_job *job, uint32_t second) {
    const char *first = job->text.items + job->last_token, *next = job->text.items + second;
    bool opens_comment = next[-1] == '/' && (*next == '/' || *next == '*');
    return opens_comment || tsli_scan_token(job->c, first, &(tsli_token){0}) != next;
}

static void print_token(print_job *job, const tsli_token *token) {
    tsli_text *text = &job->text;
    uint32_t start = text->count;
    tsli_put_token(job->c, text, token);
    if (job->last_token < start && (token->flags & TSLI_TOKEN_SPACED || print_runs_together(job, start))) {
        text->count = start++;
        tsli_put(job->c, text, " ");
        tsli_put_token(job->c, text, token);
    }
    job->last_token = start;
}

tsli_text tsli_preprocess_to_text(tsli_compiler *c) {
    tsli_preprocessor *pp = tsli_start_preprocessor(c);
    print_job job = {.c = c};
    for (tsli_token token; (token = tsli_next_preprocessed(pp)).kind != TSLI_TOKEN_END;) {
        if (pp->packing != job.packing) {
            print_end_line(&job);
            const char *order = pp->packing == TSLI_TOKEN_ROW_MAJOR ? "row_major" : "column_major";
            tsli_print(c, &job.text, "#pragma pack_matrix(%s)\n", order);
            job = (print_job){.c = c, .text = job.text, .last_token = job.text.count, .packing = pp->packing};
        }
        print_go_to(&job, tsli_locate(c, token.place));
        print_token(&job, &token);
    }
    print_end_line(&job);
    return job.text;
}
