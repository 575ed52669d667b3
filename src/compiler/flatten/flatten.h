/* Flattening, which makes derivatives mean in GLSL and in real loops what they mean under fxc.
 *
 * A derivative, and the mip level of a lookup, compares a pixel with its neighbours, so all of them must reach it
 * together. Where they might not, the code is rewritten to run in lockstep: every pixel runs every arm and every
 * iteration, and what it should not have done is taken back afterwards.
 *
 *   - An arm is speculated: the variables that it writes are saved first, and restored if it was not taken.
 *   - A jump is recorded: the pixel saves the variables of the frame that it leaves, runs on, and gets them back at the
 *     frame's end. A frame is a function, a loop, one iteration of a loop, or a switch.
 *   - A discard sets a flag, and happens when the shader ends.
 *
 * A pixel that runs code only to keep in step is idle. It may lack what would end a loop, so it is let out of one that
 * goes on for long. */
#ifndef TASSEL_COMPILER_FLATTEN_FLATTEN_H
#define TASSEL_COMPILER_FLATTEN_FLATTEN_H

#include "compiler/check/nodes.h"
#include "compiler/phases.h"

#define TSLI_NEVER UINT32_MAX /* as a time */

/* One operand of the && that a condition is. */
typedef struct tsli_conjunct {
    tsli_expr *expr;
    bool varies; /* between neighbouring pixels */
} tsli_conjunct;

/* A statement, with what is known about it. A function's body, each arm of an `if` and the body of a loop are a
 * TSLI_STMT_BLOCK of their own, and the first clause of a `for` stands before it. Times count in the order of the
 * source. */
typedef struct tsli_outline {
    const tsli_stmt *stmt;
    struct tsli_outline *parent, *body, *other, *next;
    struct tsli_outline *target;    /* the frame that a jump leaves */
    TSLI_LIST(tsli_conjunct) tests; /* of an `if`, a loop or a switch. Only a loop's condition is split */
    tsli_variables writes;          /* all that it may write, other than what it declares */
    uint32_t time;                  /* at which a loop starts, or a jump is taken */
    uint32_t last_derivative;       /* the time of the last inside it, or 0 */
    bool discards;

    /* From tsli_find_divergence. */
    bool varies;       /* some pixels may take this branch or jump while their neighbours do not */
    uint32_t parts_at; /* the time from which neighbours may have left a frame without each other, or TSLI_NEVER */
    bool *carried;     /* for each of `writes`: whether it may vary at the start of an iteration or a case */

    /* From the plan. */
    bool is_recorded; /* of a jump; or of a frame, that some jump to it is */
    bool holds;       /* pixels may run on in it after a recorded jump */

    /* The rewriter's. */
    tsli_expr *guard; /* of a speculated arm, that it is taken; of a frame that is recorded, that it was not left */
    tsli_variables kept;
} tsli_outline;

typedef TSLI_LIST(tsli_outline *) tsli_outlines;

typedef struct tsli_flow_variable {
    uint32_t mark;
    /* The latest shader, counted from 1, in which a parameter is passed a varying value, or a global is given one; and
     * the latest in which an `out` parameter returns one. */
    uint32_t given_in, returned_in;
    uint32_t last_varied; /* when it last became varying, by the analysis's own clock */
    bool varies;
} tsli_flow_variable;

typedef struct tsli_flattener {
    tsli_checker *k;
    TSLI_LIST(tsli_flow_variable) variables; /* by id */
    tsli_outline **outlines;                 /* by function */
    tsli_variable *discarded, *idle;         /* static bools */
    uint32_t mark, clock;

    /* Of the shader in hand. */
    tsli_shader *shader;
    tsli_functions functions; /* `main` last */
    bool discards;
    bool tracks_idle;               /* some loop needs to know */
    tsli_outlines branches, jumps;  /* loops are among the first */
    bool discards_early;            /* a derivative may follow a discard */
    const tsli_loop_bounds *bounds; /* found when first needed */
} tsli_flattener;

static inline bool tsli_is_loop(const tsli_outline *node) {
    return node->stmt->kind == TSLI_STMT_FOR || node->stmt->kind == TSLI_STMT_DO;
}

static inline bool tsli_is_store(const tsli_expr *expr) {
    return expr->kind == TSLI_EXPR_ASSIGN || expr->kind == TSLI_EXPR_COMPOUND || expr->kind == TSLI_EXPR_POSTFIX;
}

/* An `if` whose arms all pixels must run. */
static inline bool tsli_is_speculated(const tsli_outline *node) {
    return node->stmt->kind == TSLI_STMT_IF && node->varies &&
           (node->body->last_derivative || (node->other && node->other->last_derivative));
}

/* Fills in the `flattened` of each pixel shader that needs it. */
void tsli_flatten(tsli_checker *k);

/* outline.c. A function's callees must have been outlined before it. */
tsli_flow_variable *tsli_flow_of(tsli_flattener *f, const tsli_variable *variable);
tsli_outline *tsli_outline_function(tsli_flattener *f, const tsli_function *function);

/* divergence.c */
void tsli_find_divergence(tsli_flattener *f);

/* rewrite.c. Returns the new body. */
tsli_stmt *tsli_rewrite_in_lockstep(tsli_flattener *f, const tsli_function *function);

/* lockstep.c */

/* Whether the loop ends by its own count, whatever pixel runs it. */
bool tsli_is_counted(const tsli_outline *loop);

/* Whether a pixel has come to `node` from the start of `frame` for its own sake, and not only to keep in step. A
 * null `frame` is the function's. Null stands for true. */
tsli_expr *tsli_is_really_at(tsli_checker *k, const tsli_outline *node, const tsli_outline *frame);

/* Adds a rewritten loop, with a condition that all pixels agree on if its frame is recorded. `leave` then records that
 * a pixel has failed the rest of the condition. */
void tsli_add_loop_in_lockstep(tsli_flattener *f, tsli_stmt ***end, const tsli_outline *node, tsli_stmt *loop,
                               tsli_stmt *leave);

#endif
