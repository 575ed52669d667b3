/* Writes a finished shader as tokens, and holds it to its profile's slots. */
#include "compiler/d3d9/effect.h"

#define EMIT_MAX_LINE 1000 /* bytes of a source line, or of its path, that are kept */

typedef struct emit_job {
    tsli_code *code;
    tsli_text body;
    uint32_t slots, texture_slots;
    tsli_location last;
} emit_job;

static uint32_t emit_register(uint32_t kind, uint32_t number) {
    return 0x80000000u | (kind & 7) << 28 | (kind & 24) << 8 | number;
}

static uint32_t emit_vector(const tsli_vector *vector) {
    return emit_register(vector->kind, vector->number + (vector->binding ? vector->binding->first : 0));
}

static void emit_tokens(const tsli_code *code, tsli_text *out, uint32_t opcode, const uint32_t *words, uint32_t count) {
    tsli_put_word(code->c, out, opcode | count << 24);
    tsli_put_words(code->c, out, words, count);
}

/* Cut between characters. */
static void emit_string(tsli_compiler *c, tsli_text *out, const char *text, size_t length) {
    size_t kept = TSLI_MIN(length, EMIT_MAX_LINE);
    while (kept < length && kept > 0 && (text[kept] & 0xC0) == 0x80) {
        kept--;
    }
    tsli_put_bytes(c, out, text, kept);
    tsli_put_bytes(c, out, "", 1);
}

static void emit_line(emit_job *job, tsli_place place) {
    tsli_compiler *c = job->code->c;
    tsli_location at = tsli_locate(c, place);
    bool is_same_file = job->last.path && strcmp(at.path, job->last.path) == 0;
    if (at.line != 0 && (!is_same_file || at.line != job->last.line)) {
        tsli_text block = {0};
        tsli_put_word(c, &block, at.line);
        emit_string(c, &block, at.path, is_same_file ? 0 : strlen(at.path));
        emit_string(c, &block, at.line_text, at.line_length);
        tsli_put_block(c, &job->body, TSLI_D3D_TSLD, block);
        job->last = at;
    }
}

/* The results that are worth writing: not those that a move would leave as they are, nor unread ones of sincos. */
static uint32_t emit_useful(const tsli_instruction *instruction) {
    uint32_t set = 0;
    for (uint32_t i = 0; i < instruction->count; i++) {
        const tsli_value *result = instruction->results[i];
        bool is_idle = instruction->opcode == TSLI_D3D_SINCOS && !result->node;
        if (instruction->opcode == TSLI_D3D_MOV && !instruction->saturates && tsli_is_temp(result)) {
            tsli_read read = instruction->operands[0].reads[i];
            is_idle = tsli_is_plain(read) && tsli_is_temp(read.value) && read.value->lane == result->lane &&
                      read.value->vector->number == result->vector->number;
        }
        set |= (uint32_t)!is_idle << i;
    }
    return set;
}

/* Returns the number of words. */
static uint32_t emit_source(const tsli_instruction *instruction, uint32_t index, uint32_t set, uint32_t *words) {
    const tsli_operand *operand = &instruction->operands[index];
    tsli_read read = operand->reads[0];
    /* vFace is a scalar that may have no swizzle, not even .x. */
    bool is_face = read.value->vector->kind == TSLI_D3D_MISC && read.value->vector->number == 1, is_simple;
    set = instruction->shape == TSLI_SHAPE_EACH ? set : 15;
    uint32_t swizzle = is_face ? 0xE4 : tsli_swizzle_for(instruction, operand, set, &is_simple);
    uint32_t modifier = read.absolute ? (uint32_t)TSLI_D3D_ABSOLUTE + read.negated : read.negated;
    words[0] = emit_vector(read.value->vector) | swizzle << 16 | modifier << 24;
    if (!read.value->vector->address) {
        return 1;
    }
    words[0] |= TSLI_D3D_RELATIVE;
    words[1] = emit_register(TSLI_D3D_ADDRESS, 0) | instruction->address_lane * 0x55 << 16;
    return 2;
}

static void emit_instruction(emit_job *job, const tsli_instruction *instruction) {
    static const uint32_t kinds[] = {TSLI_D3D_CONSTBOOL, TSLI_D3D_CONSTINT, TSLI_D3D_CONST, TSLI_D3D_SAMPLER};
    const tsli_binding *binding = instruction->binding;
    uint32_t words[10], count = 0, set = emit_useful(instruction), mask = 0;
    for (uint32_t i = 0; i < instruction->count; i++) {
        mask |= (set >> i & 1) << instruction->results[i]->lane;
    }
    if (instruction->count > 0 && mask == 0) {
        return;
    }
    if (instruction->opcode == TSLI_D3D_TEXKILL) {
        words[count++] = emit_vector(instruction->operands[0].reads[0].value->vector) | 15 << 16;
    } else if (instruction->count > 0) {
        words[count++] =
            emit_vector(instruction->results[0]->vector) | mask << 16 | (uint32_t)instruction->saturates << 20;
    }
    for (uint32_t k = 0; k < TSLI_MAX(instruction->operand_count, 1) && instruction->opcode != TSLI_D3D_TEXKILL; k++) {
        count += k < instruction->operand_count ? emit_source(instruction, k, set, words + count) : 0;
        if (k == 0 && binding) {
            words[count++] = emit_register(kinds[binding->set], binding->first + instruction->element) | 0xE4 << 16;
        }
    }
    if (job->code->c->desc->flags & TSL_COMPILE_DEBUG_LINES) {
        emit_line(job, instruction->place);
    }
    uint32_t token = instruction->opcode | instruction->control << 16;
    emit_tokens(job->code, &job->body, token, words, count);
    const tsli_profile *profile = job->code->profile;
    bool is_apart = profile->texture_slots && tsli_d3d_op_of(instruction->opcode)->is_texture;
    *(is_apart ? &job->texture_slots : &job->slots) +=
        tsli_d3d_slots(token, profile->version, binding && binding->dimensions[instruction->element] == TSLI_CUBE);
}

static void emit_literals(tsli_code *code) {
    for (uint32_t i = 0; i < code->literals.count; i++) {
        const tsli_vector *vector = code->literals.items[i];
        uint32_t words[5] = {emit_vector(vector) | 15 << 16};
        for (int lane = 0; lane < 4; lane++) {
            words[1 + lane] =
                vector->values[lane] ? tsli_number_bits(vector->values[lane]->node->value, TSLI_FLOAT) : 0;
        }
        emit_tokens(code, &code->bytes, TSLI_D3D_DEF, words, 5);
    }
    for (uint32_t i = 0; i < code->bindings.count; i++) {
        const tsli_binding *binding = code->bindings.items[i];
        if (binding->turns) {
            uint32_t words[5] = {emit_register(TSLI_D3D_CONSTINT, binding->first) | 15 << 16, binding->turns};
            emit_tokens(code, &code->bytes, TSLI_D3D_DEFI, words, 5);
        }
    }
}

static void emit_declarations(tsli_code *code) {
    const tsli_profile *profile = code->profile;
    for (uint32_t i = 0; i < code->ports.count; i++) {
        const tsli_port *port = &code->ports.items[i];
        const tsli_variable *variable = port->variable;
        bool has_usage = !profile->has_few_swizzles && port->kind != TSLI_D3D_MISC;
        uint32_t words[] = {0x80000000u | (has_usage ? port->usage | port->usage_index << 16 : 0),
                            emit_register(port->kind, port->number) | port->mask << 16 |
                                (port->is_centroid ? TSLI_D3D_CENTROID << 20 : 0)};
        if (variable->storage == TSLI_INPUT || (profile->is_model_3 && !profile->is_pixel)) {
            emit_tokens(code, &code->bytes, TSLI_D3D_DCL, words, 2);
        }
    }
    for (uint32_t i = 0; i < code->bindings.count; i++) {
        const tsli_binding *binding = code->bindings.items[i];
        for (uint32_t k = 0; k < binding->count && binding->set == TSLI_D3D_SET_SAMPLER; k++) {
            tsli_dimension dimension = binding->dimensions[k];
            uint32_t kind = dimension == TSLI_CUBE ? TSLI_D3D_CUBE
                            : dimension == TSLI_3D ? TSLI_D3D_VOLUME
                                                   : TSLI_D3D_2D;
            uint32_t words[] = {0x80000000u | kind << 27,
                                emit_register(TSLI_D3D_SAMPLER, binding->first + k) | 15 << 16};
            if (dimension) {
                emit_tokens(code, &code->bytes, TSLI_D3D_DCL, words, 2);
            }
        }
    }
}

static void emit_preshader(tsli_code *code) {
    tsli_products products = {0};
    for (uint32_t slot = 0; slot < 4 * code->preshaded.count; slot++) {
        const tsli_value *value = code->preshaded.items[slot / 4]->values[slot % 4];
        if (value) {
            TSLI_PUSH(code->c, &products, ((tsli_product){value->node, slot}));
        }
    }
    if (products.count > 0) {
        code->shortage = TSLI_SHORT_OF_CONSTANTS; /* if it is too long, the remedy is the same */
        tsli_text preshader = tsli_write_preshader(&code->graph, products, code->preshaded.items[0]->binding);
        tsli_put_block(code->c, &code->bytes, TSLI_D3D_PRES, preshader);
    }
}

void tsli_emit(tsli_code *code) {
    const tsli_profile *profile = code->profile;
    tsli_place place = code->shader->place;
    emit_job job = {.code = code};
    for (uint32_t n = 0; n < code->list.count; n++) {
        emit_instruction(&job, code->list.items[n]);
    }
    if (job.slots > profile->slots) {
        tsli_exceed(code, place, TSLI_SHORT_OF_SLOTS, job.slots, profile->slots);
    }
    if (job.texture_slots > profile->texture_slots) {
        tsli_exceed(code, place, TSLI_SHORT_OF_TEXTURE_SLOTS, job.texture_slots, profile->texture_slots);
    }
    tsli_put_word(code->c, &code->bytes, profile->version);
    tsli_bindings listed = tsli_is_in_effect(code) ? tsli_with_split_samplers(code->c, code->bindings) : code->bindings;
    if (!tsli_put_table(code->c, &code->bytes, listed, profile->version, profile->name)) {
        tsli_refuse(&code->refusal, place, TSLI_TABLE_TOO_LONG);
    }
    code->table_end = code->bytes.count;
    emit_preshader(code);
    emit_literals(code);
    emit_declarations(code);
    tsli_put_bytes(code->c, &code->bytes, job.body.items, job.body.count);
    tsli_put_word(code->c, &code->bytes, TSLI_D3D_END);
}
