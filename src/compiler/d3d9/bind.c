/* The registers of parameters, samplers, literals and the preshader. */
#include "compiler/d3d9/code.h"

#include "compiler/ir/layout.h"

#define BIND_MAX_REGISTERS 256
#define BIND_FLOW_REGISTERS 16 /* of bools, and of ints */

static const char bind_banks[] = "bics";

static uint32_t bind_limit(const tsli_code *code, tsli_d3d_set set) {
    return set == TSLI_D3D_SET_FLOAT     ? code->profile->constants
           : set == TSLI_D3D_SET_SAMPLER ? code->profile->samplers
                                         : BIND_FLOW_REGISTERS;
}

_Noreturn static void bind_exceed(tsli_code *code, const tsli_binding *binding, uint32_t needed) {
    tsli_place place = binding->variable && needed ? binding->variable->place : code->shader->place;
    tsli_exceed(code, place, (tsli_shortage)binding->set, needed, bind_limit(code, binding->set));
}

tsli_binding *tsli_new_binding(tsli_code *code, const tsli_binding *wanted) {
    /* More than all sets hold together. Stopping here keeps the searches short. */
    if (code->bindings.count == 2 * BIND_MAX_REGISTERS) {
        bind_exceed(code, wanted, 0);
    }
    tsli_binding *binding = tsli_copy(code->c, wanted, 1, sizeof *wanted);
    TSLI_PUSH(code->c, &code->bindings, binding);
    return binding;
}

tsli_binding *tsli_binding_for(tsli_code *code, const tsli_binding *wanted) {
    for (uint32_t i = 0; i < code->bindings.count; i++) {
        tsli_binding *binding = code->bindings.items[i];
        if (binding->variable == wanted->variable && binding->set == wanted->set && binding->turns == wanted->turns &&
            binding->texture == wanted->texture && binding->element == wanted->element &&
            binding->texture_element == wanted->texture_element) {
            binding->count = TSLI_MAX(binding->count, wanted->count);
            return binding;
        }
    }
    return tsli_new_binding(code, wanted);
}

typedef struct bind_job {
    tsli_code *code;
    const tsli_binding *owners[4][BIND_MAX_REGISTERS];
    bool is_asked_for[4][BIND_MAX_REGISTERS]; /* by a parameter, even one that this shader does not use */
} bind_job;

static const tsli_binding *bind_obstacle(const bind_job *job, const tsli_binding *binding, uint32_t first) {
    for (uint32_t i = first; i < first + binding->count; i++) {
        if (job->owners[binding->set][i]) {
            return job->owners[binding->set][i];
        }
    }
    return NULL;
}

static void bind_at(bind_job *job, tsli_binding *binding, uint32_t first) {
    binding->first = first;
    binding->is_bound = true;
    for (uint32_t i = first; i < first + binding->count; i++) {
        job->owners[binding->set][i] = binding;
    }
}

/* A pair takes its texture's register, or else its sampler's; but gives way if that is taken. */
static void bind_as_asked(bind_job *job, tsli_binding *binding, bool by_texture) {
    tsli_code *code = job->code;
    const tsli_variable *asker = by_texture ? binding->texture : binding->variable;
    const char *bank = by_texture ? "t" : &bind_banks[binding->set];
    const tsli_register *asked = asker ? tsli_register_for(asker, code->shader, *bank) : NULL;
    if (!asked || binding->is_bound) {
        return;
    }
    uint64_t first = (uint64_t)asked->number + (by_texture ? binding->texture_element : binding->element);
    if (first + binding->count > bind_limit(code, binding->set)) {
        if (by_texture) {
            return;
        }
        bind_exceed(code, binding, (uint32_t)TSLI_MIN(first + binding->count, UINT32_MAX));
    }
    const tsli_binding *obstacle = bind_obstacle(job, binding, (uint32_t)first);
    if (!obstacle) {
        bind_at(job, binding, (uint32_t)first);
        binding->is_as_asked = true;
    } else if (!binding->texture) {
        tsli_refuse(&code->refusal, asked->place,
                    tsli_format(code->c, "the registers of '%s' overlap those of '%s'", asker->name->text,
                                obstacle->variable->name->text));
    }
}

/* MojoShader finds the array of an addressed register by its number alone, and may take a bool or an int parameter of
 * that number for it. So those keep apart, as far as register() lets them. */
static bool bind_is_mistakable(const bind_job *job, const tsli_binding *binding, uint32_t number) {
    const tsli_binding *flag = job->owners[TSLI_D3D_SET_BOOL][number], *count = job->owners[TSLI_D3D_SET_INT][number];
    const tsli_binding *array = job->owners[TSLI_D3D_SET_FLOAT][number];
    if (binding->is_addressed) {
        return flag || (count && count->variable);
    }
    /* An array may cover all their numbers, but it is addressed from its first few. */
    return binding->set <= TSLI_D3D_SET_INT && array && array->is_addressed &&
           number < array->first + BIND_FLOW_REGISTERS / 2;
}

/* To fxc, the pairs of one sampler with the elements of a texture array are one array of samplers. */
static bool bind_in_same_array(const tsli_binding *a, const tsli_binding *b) {
    return a->texture && a->texture == b->texture && a->variable == b->variable && a->element == b->element;
}

/* The registers that a binding takes, together with the pairs of its array. */
static uint32_t bind_length(const tsli_code *code, const tsli_binding *binding) {
    uint32_t length = binding->count;
    for (uint32_t i = 0; binding->texture && i < code->bindings.count; i++) {
        const tsli_binding *pair = code->bindings.items[i];
        length = bind_in_same_array(binding, pair) ? TSLI_MAX(length, pair->texture_element + 1) : length;
    }
    return length;
}

static void bind_with_array(bind_job *job, tsli_binding *binding, uint32_t first, uint32_t length) {
    for (uint32_t i = first; i < first + length; i++) {
        job->owners[binding->set][i] = binding;
    }
    for (uint32_t i = 0; i < job->code->bindings.count; i++) {
        tsli_binding *other = job->code->bindings.items[i];
        if (other == binding || (!other->is_bound && bind_in_same_array(binding, other))) {
            bind_at(job, other, first + other->texture_element);
        }
    }
}

static void bind_anywhere(bind_job *job, tsli_binding *binding) {
    uint32_t limit = bind_limit(job->code, binding->set), length = bind_length(job->code, binding), run = 0;
    for (int is_polite = binding->variable != NULL; is_polite >= 0 && !binding->is_bound; is_polite--, run = 0) {
        for (uint32_t i = 0; i < limit && !binding->is_bound; i++) {
            bool is_unwise = job->is_asked_for[binding->set][i] || bind_is_mistakable(job, binding, i);
            run = job->owners[binding->set][i] || (is_polite && is_unwise) ? 0 : run + 1;
            if (run == length) {
                bind_with_array(job, binding, i + 1 - run, length);
            }
        }
    }
    if (!binding->is_bound) {
        uint32_t needed = 0;
        for (uint32_t i = 0; i < job->code->bindings.count; i++) {
            needed += job->code->bindings.items[i]->set == binding->set ? job->code->bindings.items[i]->count : 0;
        }
        binding->variable = NULL;
        bind_exceed(job->code, binding, needed > limit ? needed : 0);
    }
}

/* This is fxc's order, which games rely on when they bind textures by slot: the longest first, then pairs before other
 * samplers, and then as they were declared. Our own constants come last. */
static bool bind_comes_before(const tsli_code *code, const tsli_binding *a, const tsli_binding *b) {
    if (!a->variable || !b->variable) {
        return a->variable && !b->variable;
    }
    if (a->set != b->set) {
        return a->set < b->set;
    }
    uint32_t a_length = bind_length(code, a), b_length = bind_length(code, b);
    if (a_length != b_length) {
        return a_length > b_length;
    }
    if (!a->texture != !b->texture) {
        return a->texture != NULL;
    }
    return a->variable == b->variable && a->texture ? a->texture->id < b->texture->id
                                                    : a->variable->id < b->variable->id;
}

static void bind_note_requests(bind_job *job) {
    const tsli_code *code = job->code;
    for (uint32_t i = 0; i < code->linkage->requests.count; i++) {
        const tsli_variable *variable = code->linkage->requests.items[i];
        for (uint32_t set = 0; set < 4; set++) {
            const tsli_register *asked = tsli_register_for(variable, code->shader, bind_banks[set]);
            for (uint32_t k = asked ? TSLI_MIN(tsli_register_count(variable->type), BIND_MAX_REGISTERS) : 0; k-- > 0;) {
                if ((uint64_t)asked->number + k < BIND_MAX_REGISTERS) {
                    job->is_asked_for[set][asked->number + k] = true;
                }
            }
        }
    }
}

void tsli_bind(tsli_code *code) {
    bind_job job = {.code = code};
    tsli_binding **all = code->bindings.items;
    uint32_t count = code->bindings.count;
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t k = i; k > 0 && bind_comes_before(code, all[k], all[k - 1]); k--) {
            tsli_binding *later = all[k - 1];
            all[k - 1] = all[k];
            all[k] = later;
        }
    }
    bind_note_requests(&job);
    for (int round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < count; i++) {
            if ((round > 0) == (all[i]->texture != NULL)) {
                bind_as_asked(&job, all[i], round == 1);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        bind_anywhere(&job, all[i]);
    }
}
