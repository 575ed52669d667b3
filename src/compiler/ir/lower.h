/* From the tree to a graph. Lowering runs the code on nodes instead of numbers: a variable holds the node of its
 * present value, calls are inlined, and where control parts, both ways are run and what they changed is merged. */
#ifndef TASSEL_COMPILER_IR_LOWER_H
#define TASSEL_COMPILER_IR_LOWER_H

#include "compiler/ir/graph.h"
#include "compiler/phases.h"

/* Expressions and statements inside each other, through all calls. */
#define TSLI_MAX_LOWER_DEPTH 1400

/* What an address of an INDEXED node counts. Without one, an element is found by comparing the index with each. */
typedef enum tsli_addressing { TSLI_BY_COMPARING, TSLI_BY_COMPONENTS, TSLI_BY_REGISTERS } tsli_addressing;

/* What a uniform stands for. */
typedef enum tsli_uniforms { TSLI_UNIFORMS_VARY, TSLI_UNIFORMS_DEFAULT, TSLI_UNIFORMS_UNKNOWN } tsli_uniforms;

typedef struct tsli_lower_options {
    tsli_uniforms uniforms;
    tsli_addressing addressing;
    bool static_flow;  /* a region may hang on a parameter or a count */
    bool dynamic_flow; /* or on any test */
    bool prefer_loops; /* to unrolling */
    bool avoid_branches;
    bool integers_are_floats;           /* constants too, as fxc has them before Shader Model 4 */
    bool follows_settled;               /* outside a shader, a settled local stands for its initializer */
    tsli_stmt *const *flattened;        /* bodies to run in place of the shader's own, or null */
    struct tsli_observations *observed; /* where to note what a survey asks for, or null */
} tsli_lower_options;

/* The value that a site had at one time that it was lowered. */
typedef struct tsli_observation {
    const tsli_expr *site;
    tsli_node **values;
} tsli_observation;

/* Both lists have an entry for each time that the thing was lowered. */
typedef struct tsli_observations {
    TSLI_LIST(tsli_observation) sites;
    tsli_loop_bounds loops;
} tsli_observations;

/* Something that may not do what its author meant. The message is null if there is nothing. */
typedef struct tsli_doubt {
    const char *message;
    tsli_place place;
} tsli_doubt;

typedef struct tsli_lowered {
    tsli_node **outputs; /* four for each output of the shader, and last whether the pixel is discarded */
    tsli_doubt doubt;
    bool may_diverge; /* a real loop takes a derivative or returns, so lowering alone does not keep pixels in step */
} tsli_lowered;

tsli_lowered tsli_lower_shader(tsli_graph *g, const tsli_shader *shader, const tsli_lower_options *options);

/* The components of an expression that stands outside any function. */
tsli_node **tsli_lower_alone(tsli_graph *g, const tsli_expr *expr, const tsli_lower_options *options);

/* The text of the unsupported node that TSLI_LOOKUP_LEVEL_COUNT becomes. */
extern const char tsli_level_count_text[];

/* ---- Between the files that lower ---- */

/* One component of a variable. Its value is kept apart, so that those of a variable lie side by side. */
typedef struct tsli_cell {
    const tsli_type *type; /* of the variable */
    uint32_t component;
    uint32_t frame; /* the innermost that has noted its old value */
    uint32_t mark;  /* this and `other` are scratch */
    tsli_node *other;
} tsli_cell;

typedef struct tsli_change {
    uint32_t cell, frame;
    tsli_node *value;
} tsli_change;

typedef TSLI_LIST(tsli_change) tsli_changes;

/* Counts of what has been lowered, whose differences describe a stretch of code. */
typedef struct tsli_tally {
    uint32_t nodes, gradients, loops, indexes;
} tsli_tally;

/* A jump to the end of a frame, which is taken if `test` holds and no earlier one was. */
typedef struct tsli_exit {
    tsli_node *test;
    tsli_changes changes;
    tsli_hint hint;
    tsli_tally tally;
} tsli_exit;

typedef enum tsli_frame_kind {
    TSLI_FRAME_ARM,      /* of an if */
    TSLI_FRAME_BREAK,    /* an unrolled loop or a switch */
    TSLI_FRAME_CONTINUE, /* a loop's body */
    TSLI_FRAME_RETURN,
    TSLI_FRAME_TURN /* of a real loop. No jump passes it: one sets a cell, and is taken up again after the loop */
} tsli_frame_kind;

/* A stretch of code whose changes can be taken back. */
typedef struct tsli_frame {
    struct tsli_frame *outer;
    tsli_frame_kind kind;
    tsli_hint hint;
    uint32_t id, first_change;
    uint32_t cell;   /* a call's result; or of a turn, whether it breaks, and next to it whether it returns */
    tsli_node *test; /* of an arm: whether it runs. Of the rest: whether none of its exits has been taken */
    TSLI_LIST(tsli_exit) exits;
} tsli_frame;

typedef struct tsli_owner {
    uint32_t key, first_cell;
} tsli_owner;

typedef struct tsli_lowering {
    tsli_graph *g;
    tsli_lower_options options;
    const tsli_shader *shader; /* or null */
    uint32_t depth, calls;

    tsli_nodes values;
    TSLI_LIST(tsli_cell) cells;
    tsli_owner *owners; /* a hash table */
    uint32_t owner_count, owner_capacity;
    uint32_t discarded; /* a cell */

    tsli_changes journal; /* old values */
    tsli_frame *frame;
    uint32_t serial; /* the latest frame's id, or the latest mark */
    bool has_jumped; /* so what follows does not run */
    tsli_region *loop;
    TSLI_LIST(const tsli_stmt *) rolled; /* loops that have been found not to unroll */
    tsli_tally tally;
    tsli_doubt doubt;
    bool may_diverge;
} tsli_lowering;

/* cells.c */
tsli_node **tsli_new_nodes(tsli_lowering *l, uint32_t count);
tsli_node **tsli_copy_nodes(tsli_lowering *l, tsli_node *const *nodes, uint32_t count);
uint32_t tsli_new_cells(tsli_lowering *l, const tsli_type *type); /* zeros */
uint32_t tsli_cells_of(tsli_lowering *l, const tsli_variable *variable, bool is_read);
uint32_t tsli_result_cells(tsli_lowering *l, const tsli_function *function);
void tsli_set_cell(tsli_lowering *l, uint32_t cell, tsli_node *value);
void tsli_apply(tsli_lowering *l, tsli_changes changes);
void tsli_open_frame(tsli_lowering *l, tsli_frame *frame, tsli_frame_kind kind);
tsli_changes tsli_changes_since(tsli_lowering *l, const tsli_frame *frame);
void tsli_undo_frame(tsli_lowering *l); /* closes it, and takes back what it changed */

/* Gives cells the values that start their variable's life, or zeros for null. No frame takes that back. */
void tsli_start_cells(tsli_lowering *l, uint32_t first, tsli_node *const *values, uint32_t count);

/* flow.c */
tsli_tally tsli_tally_now(const tsli_lowering *l);
tsli_region *tsli_new_region(tsli_lowering *l, bool is_loop);
void tsli_add_merge(tsli_lowering *l, tsli_region *region, uint32_t cell, tsli_node *first, tsli_node *second);
void tsli_jump_if(tsli_lowering *l, tsli_node *test, tsli_frame_kind kind);
void tsli_close_frame(tsli_lowering *l); /* and merges its exits */

/* Runs the statements from `first` up to `end` if the test holds, and `other` if not. */
void tsli_lower_if(tsli_lowering *l, tsli_node *test, tsli_hint hint, const tsli_stmt *first, const tsli_stmt *end,
                   const tsli_stmt *other);

/* statements.c, loops.c */
void tsli_descend(tsli_lowering *l, tsli_place place);
void tsli_lower_statements(tsli_lowering *l, const tsli_stmt *first, const tsli_stmt *end);
tsli_node **tsli_lower_call(tsli_lowering *l, const tsli_expr *call);
void tsli_lower_loop(tsli_lowering *l, const tsli_stmt *loop);

/* expressions.c, access.c */
tsli_node **tsli_lower(tsli_lowering *l, const tsli_expr *expr);
tsli_node **tsli_lower_read(tsli_lowering *l, const tsli_expr *expr); /* a variable, a field or an element */
void tsli_lower_store(tsli_lowering *l, const tsli_expr *target, tsli_node *const *values);
void tsli_lower_doubt(tsli_lowering *l, const char *message);
void tsli_lower_discard(tsli_lowering *l, tsli_node *test);

/* operations.c, whole.c, geometry.c. `x` holds the operands. */
tsli_node *tsli_lower_scalar(tsli_lowering *l, const tsli_expr *expr, tsli_node *const *x);
tsli_node *tsli_lower_whole(tsli_lowering *l, tsli_op op, tsli_base base,
                            tsli_node *const *x); /* or null, if as floats */
tsli_node *tsli_convert(tsli_lowering *l, tsli_node *x, tsli_base from, tsli_base to);
tsli_node *tsli_whole_remainder(tsli_graph *g, tsli_node *a, tsli_node *b);
tsli_node *tsli_with_sign_of(tsli_graph *g, tsli_node *size, tsli_node *sign);
void tsli_lower_geometry(tsli_graph *g, const tsli_expr *expr, tsli_node **const *x, tsli_node **result);

#endif
