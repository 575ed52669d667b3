/* A shader on its way from a graph to bytecode. Each phase below rewrites one list of instructions.
 *
 * An instruction reads and writes scalar values, each written once. Which values share a register, in which lanes, and
 * which register that is, are decided one after another. */
#ifndef TASSEL_COMPILER_D3D9_CODE_H
#define TASSEL_COMPILER_D3D9_CODE_H

#include "compiler/d3d9/opcodes.h"
#include "compiler/ir/lower.h"

#define TSLI_MAX_TURNS 255         /* of one rep instruction */
#define TSLI_LEAST_LITERAL 0x1p-24 /* in an effect; a smaller one is computed */

typedef struct tsli_profile {
    const char *name;
    uint32_t version;
    bool is_pixel, is_model_3;
    bool has_few_swizzles; /* ps_2_0, which has most of the other restrictions too */
    uint32_t temps, constants, samplers, inputs;
    uint32_t slots, texture_slots; /* if there are texture slots, the others count only arithmetic */
    uint32_t loop_depth;
} tsli_profile;

/* One way to compile. All false is the first that is tried. */
typedef struct tsli_strategy {
    bool no_preshader;
    bool prefer_loops, avoid_branches;
    bool is_frugal;    /* compute each value as late as possible, and keep no copy for later */
    bool spreads;      /* give lookups fresh registers, which keeps them from depending on each other */
    bool omits_guards; /* spend no instructions on what MojoShader would compute otherwise than Direct3D */
    bool series_sines; /* a polynomial, which unlike sincos works on a vector */
} tsli_strategy;

/* What a shader may need more of than its profile has. The first four are in the order of tsli_d3d_set. */
typedef enum tsli_shortage {
    TSLI_SHORT_OF_BOOLS,
    TSLI_SHORT_OF_INTS,
    TSLI_SHORT_OF_CONSTANTS,
    TSLI_SHORT_OF_SAMPLERS,
    TSLI_SHORT_OF_INPUTS,
    TSLI_SHORT_OF_OUTPUTS,
    TSLI_SHORT_OF_TEMPS,
    TSLI_SHORT_OF_SLOTS,
    TSLI_SHORT_OF_TEXTURE_SLOTS,
    TSLI_SHORT_OF_ORDERS,
    TSLI_SHORT_OF_FLOW,
    TSLI_SHORT_OF_DEPTH,
    TSLI_SHORT_OF_LOOP_DEPTH,
    TSLI_SHORT_OF_FEATURES
} tsli_shortage;

/* Registers that are set from outside the instructions: a parameter's, a literal's, or the preshader's. */
typedef struct tsli_binding {
    tsli_d3d_set set;
    uint32_t first, count;
    const tsli_variable *variable; /* or null */
    bool is_addressed;             /* through a0 */
    bool is_bound;                 /* `first` has been chosen */
    bool is_as_asked;              /* by register() */
    tsli_place place;

    /* A sampler that was paired with a texture has one register, for these elements of the two. So has an element that
     * was split from its array; see samplers.c. */
    const tsli_variable *texture;
    uint32_t element, texture_element;
    tsli_dimension dimensions[16]; /* by register, of those that are used */

    uint32_t turns; /* of a literal in TSLI_D3D_SET_INT */
} tsli_binding;

typedef TSLI_LIST(tsli_binding *) tsli_bindings;

typedef struct tsli_value tsli_value;
typedef struct tsli_instruction tsli_instruction;

/* Where a value waits until constants.c finds it a lane. */
enum { TSLI_LITERAL_POOL = TSLI_D3D_PREDICATE + 1, TSLI_PRESHADER_POOL };

/* A register. Temporaries are one register only if they are one vector; others, if their fields say so. */
typedef struct tsli_vector {
    uint32_t kind; /* a tsli_d3d_register, or a pool */
    uint32_t number;
    tsli_binding *binding; /* if not null, `number` counts from its first */
    tsli_value *address;   /* what is added to `number` at run time, or null */
    tsli_value *values[4]; /* by lane */
    bool has_fixed_lanes;
    bool is_variable; /* a region's merges, the only values that are written more than once */
    bool is_allocated, is_near_lookup;
    tsli_instruction *move;              /* of a variable: the latest that writes it */
    TSLI_LIST(tsli_instruction *) users; /* see tsli_list_users */
} tsli_vector;

struct tsli_value {
    tsli_vector *vector;
    uint32_t lane;
    tsli_node *node;          /* the one that it holds, or null */
    tsli_instruction *writer; /* null unless it is a temporary, and no variable */
    uint32_t uses;
    bool is_address, is_read;
    tsli_value *as_address, *mate; /* select.c's */
    struct tsli_demand *demands;   /* vectorise.c's */
    uint32_t start, end;           /* allocate.c's */
};

/* A value as it is read. */
typedef struct tsli_read {
    tsli_value *value;
    bool negated, absolute;
} tsli_read;

enum {
    TSLI_NEEDS_PLAIN = 1,    /* no modifier, and a temporary or a texture coordinate */
    TSLI_NEEDS_IN_ORDER = 2, /* no swizzle */
    TSLI_NEEDS_TEMP = 4,
    TSLI_NEEDS_ANY_KIND = 8 /* with PLAIN: any register will do */
};

typedef struct tsli_operand {
    tsli_read reads[4];
    uint32_t count, needs;
} tsli_operand;

typedef enum tsli_shape {
    TSLI_SHAPE_EACH, /* result i comes from read i of each operand */
    TSLI_SHAPE_SAME, /* every result is the same scalar, as with dp3 and rcp */
    TSLI_SHAPE_FIXED /* each result has its own lane, as with texld; or there are none */
} tsli_shape;

struct tsli_instruction {
    tsli_d3d_opcode opcode;
    tsli_shape shape;
    uint32_t control;
    bool saturates, is_gone;
    tsli_place place;
    uint32_t count, operand_count;
    tsli_value *results[4];
    tsli_binding *binding; /* a sampler, a count or a bool, whose register is one more operand */
    uint32_t element;      /* of that */
    uint32_t address_lane; /* of a0, for the one register that it may address */

    uint32_t block;                               /* counts the flow instructions before it */
    uint32_t position, depth, waiting, uses_here; /* scratch */
    tsli_operand operands[];
};

typedef TSLI_LIST(tsli_instruction *) tsli_instructions;

/* A `dcl` of an input or an output. */
typedef struct tsli_port {
    const tsli_variable *variable;
    uint32_t kind, number, mask;
    tsli_usage usage; /* the variable's, or its alias's */
    uint32_t usage_index;
    bool is_centroid;
} tsli_port;

/* A varying that Shader Model 3 declares as a TEXCOORD instead; see varyings.c. */
typedef struct tsli_alias {
    const tsli_name *semantic;
    uint32_t texcoord;
} tsli_alias;

typedef TSLI_LIST(tsli_alias) tsli_aliases;

/* What all the shaders of an effect agree on. */
typedef struct tsli_linkage {
    tsli_variables requests; /* the parameters that name a register */
    tsli_aliases aliases;
} tsli_linkage;

/* A node that a preshader leaves in a lane of its output. */
typedef struct tsli_product {
    tsli_node *node;
    uint32_t slot;
} tsli_product;

typedef TSLI_LIST(tsli_product) tsli_products;
typedef TSLI_LIST(tsli_vector *) tsli_vectors;

typedef struct tsli_code {
    tsli_compiler *c;
    const tsli_shader *shader;
    const tsli_profile *profile;
    tsli_strategy strategy;
    const tsli_linkage *linkage;
    tsli_refusal refusal;
    tsli_shortage shortage;       /* if the refusal is a limit */
    TSLI_LIST(tsli_doubt) doubts; /* warnings, if this is the attempt that is kept */

    /* The legal graph. Its roots are four for each output, null where unwritten, and then those that discard the pixel
     * if they are below 0. */
    tsli_graph graph;
    tsli_nodes roots;

    tsli_instructions list;
    tsli_bindings bindings;
    TSLI_LIST(tsli_port) ports;
    tsli_vectors literals, preshaded;

    /* The latest copies, which may serve again within a block. */
    struct {
        tsli_operand original, copy;
        uint32_t block;
    } copies[8];
    uint32_t copy_count;

    tsli_text bytes;
    uint32_t table_end; /* where the constant table, which follows the version, ends in them */
} tsli_code;

/* ---- The phases, in order ---- */

/* Rebuilds a lowered graph from what the profile has, as `graph` and `roots`. `count` values, which may be null, are
 * followed by whether the pixel is discarded. */
void tsli_legalise(tsli_code *code, tsli_graph *source, tsli_node *const *roots, uint32_t count);

/* One scalar instruction for each node, between the flow instructions of its region. */
void tsli_select_instructions(tsli_code *code);

/* Joins instructions that can be one, and orders those of each block. */
void tsli_vectorise(tsli_code *code);
void tsli_schedule(tsli_code *code);

/* Has instructions write outputs and variables themselves, instead of through a move. */
void tsli_retarget(tsli_code *code);

/* Brings the values of each operand into one register, and keeps within the read ports. */
void tsli_gather(tsli_code *code);
void tsli_limit_reads(tsli_code *code);

/* Chooses lanes that ps_2_0's swizzles can reach. */
void tsli_choose_lanes(tsli_code *code);

void tsli_load_addresses(tsli_code *code);
void tsli_place_constants(tsli_code *code);
void tsli_allocate_temps(tsli_code *code);
void tsli_bind(tsli_code *code);
void tsli_emit(tsli_code *code);

/* ---- code.c: what they share ---- */

/* `needed` is 0 if it is not known. */
_Noreturn void tsli_exceed(tsli_code *code, tsli_place place, tsli_shortage shortage, uint32_t needed, uint32_t limit);

/* Refuses what a later profile may have. */
_Noreturn void tsli_lack(tsli_code *code, tsli_place place, const char *what);
void tsli_add_doubt(tsli_code *code, tsli_place place, const char *message);

/* False for a single shader, which no effect runtime loads. */
static inline bool tsli_is_in_effect(const tsli_code *code) {
    return !code->c->desc->profile;
}

static inline bool tsli_is_preshaded(const tsli_code *code, const tsli_node *node) {
    return node->rate != TSLI_RATE_VARYING && !code->strategy.no_preshader;
}

tsli_vector *tsli_new_vector(tsli_code *code, uint32_t kind, uint32_t number);

/* TSLI_ANY_LANE is the first that is free. */
#define TSLI_ANY_LANE 4
tsli_value *tsli_new_value(tsli_code *code, tsli_vector *vector, uint32_t lane);
tsli_value *tsli_new_literal(tsli_code *code, double number);
void tsli_move_value(tsli_value *value, tsli_vector *vector, uint32_t lane);
uint32_t tsli_value_count(const tsli_vector *vector);
bool tsli_same_register(const tsli_vector *a, const tsli_vector *b);

/* Whether two reads could be lanes of one operand as they are. */
bool tsli_same_source(tsli_read a, tsli_read b);

static inline bool tsli_is_temp(const tsli_value *value) {
    return value->vector->kind == TSLI_D3D_TEMP;
}

static inline bool tsli_is_pooled(const tsli_value *value) {
    return value->vector->kind >= TSLI_LITERAL_POOL;
}

/* A literal may be several values. */
static inline bool tsli_same_value(const tsli_value *a, const tsli_value *b) {
    return a == b || (tsli_is_pooled(a) && a->vector->kind == b->vector->kind && a->node == b->node);
}

static inline bool tsli_is_plain(tsli_read read) {
    return !read.negated && !read.absolute;
}

static inline bool tsli_is_flow(const tsli_instruction *instruction) {
    return instruction->opcode >= TSLI_D3D_REP && instruction->opcode <= TSLI_D3D_BREAKC;
}

/* The temporary or variable that a read depends on may be its address. */
static inline tsli_value *tsli_needed_by(tsli_read read) {
    return read.value->vector->address ? read.value->vector->address : read.value;
}

/* The instruction of the same block that a read waits for, or null. */
static inline tsli_instruction *tsli_writer_for(const tsli_instruction *reader, uint32_t operand, uint32_t index) {
    tsli_instruction *writer = tsli_needed_by(reader->operands[operand].reads[index])->writer;
    return writer && writer->block == reader->block ? writer : NULL;
}

/* Whether its result and operand `index` must be different registers. */
bool tsli_must_differ(const tsli_instruction *instruction, uint32_t index);

/* Not yet in the list. */
tsli_instruction *tsli_new_instruction(tsli_code *code, tsli_d3d_opcode opcode, tsli_shape shape, tsli_place place);
void tsli_add_result(tsli_instruction *instruction, tsli_value *result);

/* Adds a result that is computed as result `lane` of `from` is. */
void tsli_add_lane(tsli_instruction *to, const tsli_instruction *from, uint32_t lane, tsli_value *result);

/* A move without lanes, which belongs just before `user`; and one more lane for it. */
tsli_instruction *tsli_new_move(tsli_code *code, const tsli_instruction *user);
void tsli_add_move(tsli_instruction *move, tsli_value *result, tsli_read read);

/* Empties the list, for a phase to fill again, and returns what it held. */
tsli_instructions tsli_take_list(tsli_code *code);
void tsli_append(tsli_code *code, tsli_instruction *instruction);

/* Gives each temporary the instructions that read or write it. */
void tsli_list_users(tsli_code *code);

/* Appends the instruction in as few pieces as `fits` allows, which is asked about sets of its results. */
void tsli_append_split(tsli_code *code, tsli_instruction *instruction,
                       bool (*fits)(const tsli_instruction *instruction, uint32_t set));

/* Makes the operand read a new temporary whose lanes need no swizzle, and returns the move that fills it. */
tsli_instruction *tsli_copy_operand(tsli_code *code, tsli_instruction *instruction, uint32_t index);

/* Replaces the operand with an earlier copy, if there is one; and notes one. */
bool tsli_recall_copy(const tsli_code *code, uint32_t block, tsli_operand *operand);
void tsli_note_copy(tsli_code *code, uint32_t block, const tsli_operand *original, const tsli_operand *copy);

/* The lane for which read `index` of an operand is wanted. */
static inline uint32_t tsli_lane_for(const tsli_instruction *instruction, uint32_t index) {
    return instruction->shape == TSLI_SHAPE_EACH ? instruction->results[index]->lane : index;
}

/* The swizzle that serves a set of the operand's reads: one of ps_2_0's if any does, and `is_simple` says so. */
uint32_t tsli_swizzle_for(const tsli_instruction *instruction, const tsli_operand *operand, uint32_t set,
                          bool *is_simple);

/* ---- ports.c, varyings.c, bind.c ---- */

/* Whether an output's register holds one number. */
bool tsli_is_scalar_output(const tsli_code *code, const tsli_variable *output);

/* How many of an output's components are written. */
uint32_t tsli_output_width(const tsli_code *code, const tsli_variable *output);

/* Whether MojoShader fails on this output of a vertex shader, or input of a pixel shader, under its own semantic. */
bool tsli_fna_cannot_link(const tsli_variable *varying);

/* Null if the semantic has no alias. */
const tsli_alias *tsli_alias_of(tsli_aliases aliases, const tsli_name *semantic);

/* Fills in `ports`, for the inputs that the graph uses and for all outputs. */
void tsli_assign_ports(tsli_code *code);
tsli_vector *tsli_port_register(tsli_code *code, const tsli_variable *variable);

/* Finds or adds the binding that matches `wanted`, and makes it at least as long. */
tsli_binding *tsli_binding_for(tsli_code *code, const tsli_binding *wanted);
tsli_binding *tsli_new_binding(tsli_code *code, const tsli_binding *wanted);

#endif
