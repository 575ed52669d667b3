/* The parts of `tassel fx cost`. */
#ifndef TASSEL_CLI_FX_COST_H
#define TASSEL_CLI_FX_COST_H

#include "command.h"

#include <tassel/effect.h>

#include <stdio.h>

#define COST_MAX_CHIPS 16
#define COST_UNKNOWN (-1)

typedef enum cost_figure {
    /* From Direct3D bytecode. */
    COST_SLOTS,
    COST_ARITHMETIC,
    COST_TEXTURE,
    COST_TEMPORARIES,
    COST_CONSTANTS,
    COST_SAMPLERS,
    COST_PRESHADER,
    /* From the driver. */
    COST_VGPRS,
    COST_SGPRS,
    COST_SPILLS,
    COST_INSTRUCTIONS,
    COST_LATENCY,
    COST_OCCUPANCY,
    COST_FIGURES
} cost_figure;

/* As tables, JSON and --budget spell them; then a null. */
extern const char *const cost_figure_names[COST_FIGURES + 1];

typedef struct cost_figures {
    int64_t values[COST_FIGURES]; /* or COST_UNKNOWN */
    char *isa;                    /* or null */
} cost_figures;

cost_figures cost_no_figures(void);

/* One shader of one pass. */
typedef struct cost_row {
    char *technique, *pass; /* their names, or empty */
    char *profile, *entry;  /* either may be null */
    uint32_t technique_index, pass_index, stage, choice, choice_count;
    uint32_t pipeline; /* where the driver meets it, or TSL_EFFECT_NONE */
    cost_figures bytecode, on_chips[COST_MAX_CHIPS];
} cost_row;

typedef struct cost_chip {
    char name[32];
    char families[2][32]; /* what versions of Mesa call it; the second may be empty */
    char driver[128];     /* such as "RADV, Mesa 22.3.6" */
} cost_chip;

typedef struct cost_chips {
    cost_chip items[COST_MAX_CHIPS];
    size_t count;
    bool wants_isa;
} cost_chips;

typedef struct cost_report {
    const char *file;
    cost_row *rows;
    size_t row_count;
    cost_chip chips[COST_MAX_CHIPS]; /* those that were measured */
    size_t chip_count;
    bool has_bytecode;
} cost_report;

/* ---- cost_print.c ---- */

void cost_print_text(FILE *stream, const cost_report *report);
void cost_print_json(FILE *stream, const cost_report *report);

/* Such as "Sea/Surface" and "pixel[2]", to free(). */
char *cost_pass_label(const cost_row *row);
char *cost_shader_label(const cost_row *row);

/* ---- cost_budget.c ---- */

typedef struct cost_budget {
    int64_t limits[2][COST_FIGURES]; /* by stage; COST_UNKNOWN for none */
} cost_budget;

cost_budget cost_budget_read(cli_args *args);

/* Reports each figure that passes its limit, and each limit whose figure could not be measured. */
bool cost_budget_holds(const cost_budget *budget, const cost_report *report);

/* ---- cost_chips.c ---- */

#define COST_CHIP_NAMES "steamdeck, rx580, vega64, rx5700, rx6800 and rx7900"

/* From --gpu and --isa. */
cost_chips cost_chips_read(cli_args *args);

/* ---- cost_radv_vulkan.c, or cost_radv_none.c ---- */

/* Shaders that are compiled together, by stage. TSL_EFFECT_NONE asks for a stand-in. */
typedef struct cost_pipeline {
    uint32_t shaders[2];
} cost_pipeline;

typedef struct cost_request {
    const void *tfx; /* with SPIR-V */
    size_t size;
    const cost_pipeline *pipelines;
    size_t count;
    bool wants_isa;
} cost_request;

typedef enum cost_outcome {
    COST_MEASURED,
    COST_NO_DRIVER, /* after a note on how to get it */
    COST_FAILED     /* after an error */
} cost_outcome;

/* Fills in the chip's driver, and `figures`, which start unknown: two for each pipeline, by stage. */
cost_outcome cost_radv_measure(cost_chip *chip, const cost_request *request, cost_figures *figures);

/* If this process is one that cost_radv_measure started, does its work and ends it. */
void cost_radv_serve(void);

#endif
