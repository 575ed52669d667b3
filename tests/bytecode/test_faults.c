/* Files that are of another kind, cut, corrupt or too much; and calls that are wrong or have no memory. */
#include "builder.h"

#include <stdio.h>

TEST(other_kinds_are_refused_by_name) {
    static const char *const kinds[][2] = {{"\xFE\xFF\x09\x01", "Xbox 360"}, {"\xBC\xF0\x0B\xCF", "Xbox 360"},
                                           {"\x10\x2A\x11\x01", "Xbox 360"}, {"XNBx\5\1", "Xbox 360"},
                                           {"XNBw\5\x81", "compressed"},     {"XNBd\5\x40", "compressed"},
                                           {"DXBC", "Direct3D 10"},          {"MGFX", "MonoGame's MGFX"}};
    for (size_t i = 0; i < TEST_COUNT(kinds); i++) {
        bytes file = {0};
        put_text(&file, kinds[i][0]);
        assert_refused(&file, TSL_ERROR_UNSUPPORTED, kinds[i][1]);
        if (kinds[i][0][0] != 'X') {
            file = inside_xnb(&file, EFFECT_READER);
            assert_refused(&file, TSL_ERROR_UNSUPPORTED, kinds[i][1]);
        }
    }
    bytes file = {0};
    put_text(&file, "float4 main");
    assert_refused(&file, TSL_ERROR_FORMAT, "there is no Direct3D 9 effect or shader at byte 0");
    bytes orphan = inside_xnb(&file, EFFECT_READER);
    orphan.at[orphan.size - file.size - 5] = 3;
    assert_refused(&orphan, TSL_ERROR_FORMAT, "its object has no reader");
    file = inside_xnb(&file, "Microsoft.Xna.Framework.Content.BasicEffectReader, Microsoft");
    assert_refused(&file, TSL_ERROR_FORMAT,
                   "no compiled effect, but something for Microsoft.Xna.Framework.Content.Basic");
    file = inside_xnb(&file, "A\033[2JReader");
    assert_refused(&file, TSL_ERROR_FORMAT, "something for A [2JReader");
}

TEST(a_file_cut_anywhere_is_refused_with_an_offset) {
    bytes effect = sample_effect(), wrapped = behind_xna_header(&effect);
    bytes files[] = {sample_shader(), wrapped, inside_xnb(&wrapped, EFFECT_READER)};
    for (size_t i = 0; i < TEST_COUNT(files); i++) {
        while (files[i].size-- > 0) {
            assert_refused(&files[i], TSL_ERROR_FORMAT, "the file is cut short or corrupt at byte ");
        }
    }
}

static void assert_fault_at(bytes file, uint32_t offset, uint32_t word, const char *fault) {
    char part[160];
    set_word(&file, offset, word);
    snprintf(part, sizeof part, "the file is corrupt at byte %u, in %s", offset, fault);
    assert_refused(&file, TSL_ERROR_FORMAT, part);
}

TEST(a_wrong_word_of_a_shader_is_named) {
    static const struct {
        uint32_t right, wrong;
        const char *fault;
    } cases[] = {
        {0xFFFF0200, 0xFFFF0400, "a shader: there is no such version"},
        {0xFFFF0200, 0xFFFE0104, "a shader: there is no such version"},
        {0x02000001, 0x02000031, "a shader: there is no such instruction"},
        {0x02000001, 0x02070029, "a shader: there is no such instruction"},
        {0x03000042, 0x03030042, "a shader: there is no such instruction"},
        {0x02000001, 0x03000001, "a shader: an instruction's length does not match"},
        {0x80E40001, 0x00E40001, "a shader: there is no such register"},
        {0x80E40001, 0xC0E41001, "a shader: there is no such register"},
        {0x80E40001, 0xC0E40003, "a shader: there is no such register"},
        {0x80E40001, 0x8EE40001, "a shader: there is no such modifier"},
        {0x800F0800, 0x840F0800, "a shader: there is no such modifier"},
        {0x90000000, 0xA8000000, "a shader: there is no such declaration"},
        {0x80000000, 0x8000000E, "a shader: there is no such declaration"},
        {0x00030002, 0x00030006, "a constant table: a class cannot be 6"},
    };
    bytes shader = sample_shader();
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        assert_fault_at(shader, find_word(&shader, cases[i].right), cases[i].wrong, cases[i].fault);
    }
}

TEST(a_wrong_word_of_an_effect_is_named) {
    static const struct {
        uint32_t mark;
        int32_t words_on; /* from the last word that is the mark */
        uint32_t wrong;
        const char *fault;
    } cases[] = {
        {133, 0, 179, "the techniques: there is no such state"},
        {133, 2, 70000, "the techniques: an offset cannot be 70000"},
        {0xFFFF0201, 0, 0xFFFE0201, "a state's data: a shader is of the wrong stage"},
        {UINT32_MAX, -2, 1, "the objects: a technique's number cannot be 1"},
        {UINT32_MAX, -1, 2, "the objects: a pass's number cannot be 2"},
        {UINT32_MAX, 1, 2, "the objects: a state's number cannot be 2"},
        {UINT32_MAX, 2, 3, "the objects: a kind of state cannot be 3"},
        {0x64616853, 0, 0x64616854, "a state's data: a state names a parameter that is not there"},
        {0x46580200, 0, 0x54580100, "a preshader: it does not start with a version"},
        {0x46580200, 1, 1, "a preshader: a block should start here"},
        {0x10000001, 0, 0x10200001, "a preshader: there is no such instruction"},
        {0x10000001, 1, 9, "a preshader: a number of sources cannot be 9"},
        {0x10000001, 3, 1, "a preshader: there is no such register or literal"},
    };
    bytes effect = sample_effect();
    for (size_t i = 0; i < TEST_COUNT(cases); i++) {
        uint32_t offset = find_word(&effect, cases[i].mark) + (uint32_t)(4 * cases[i].words_on);
        assert_fault_at(effect, offset, cases[i].wrong, cases[i].fault);
    }
    effect.at[effect.size - 4] = '3';
    assert_refused(&effect, TSL_ERROR_FORMAT, "a state names a parameter that is not there");
}

static void count_visit(void *user, const tsl_shader_cost *cost) {
    (void)cost;
    ++*(int *)user;
}

/* It is read whole and can be shown in every way, or it is refused with an offset. */
static bool is_read_safely(const bytes *file) {
    tsl_bytecode_desc desc = {.bytes = file->at, .size = file->size};
    tsl_blob tfx;
    tsl_error error;
    int visits = 0;
    if (tsl_bytecode_measure(&desc, count_visit, &visits, &error) != TSL_OK) {
        assert_contains(error.message, "at byte ");
        require(visits == 0);
        return false;
    }
    tsl_effect *effect;
    listing_of(file);
    assert_ok(tsl_bytecode_reflect(&desc, &tfx, NULL));
    assert_ok(tsl_effect_create(&(tsl_effect_desc){.bytes = tfx.bytes, .size = tfx.size}, &effect, NULL));
    tsl_effect_destroy(effect);
    tsl_blob_free(&tfx);
    return true;
}

TEST(any_word_may_be_wrong) {
    static const uint32_t wrong[] = {0, 1, 4, 10, 0x10000, UINT32_MAX};
    bytes files[] = {sample_shader(), sample_effect()};
    for (size_t i = 0; i < TEST_COUNT(files); i++) {
        uint32_t refusals = 0;
        for (uint32_t k = 0; k < files[i].size / 4 * TEST_COUNT(wrong); k++) {
            bytes damaged = files[i];
            set_word(&damaged, k / TEST_COUNT(wrong) * 4, wrong[k % TEST_COUNT(wrong)]);
            refusals += !is_read_safely(&damaged);
        }
        require(refusals > files[i].size / 4);
    }
}

/* Each level of its one constant is a struct with `members` of the next. */
static bytes nested_structs(uint32_t levels, uint32_t members) {
    bytes table = {0}, shader = {0};
    PUT(&table, 28, 0, 0, 1, 28, 0, 0);
    PUT(&table, 0, TSLI_D3D_SET_FLOAT, 1, 48, 0);
    for (uint32_t level = 0; level < levels; level++) {
        uint32_t next = table.size + 16 + 8 * members;
        PUT(&table, TSLI_D3D_CLASS_STRUCT, 0, members << 16 | 1, table.size + 16);
        for (uint32_t i = 0; i < members; i++) {
            PUT(&table, 0, next);
        }
    }
    PUT(&table, TSLI_D3D_TYPE_FLOAT << 16, 0x10001, 1, 0);
    PUT(&shader, TSLI_D3D_PIXEL_VERSION | 0x200);
    put_comment(&shader, TSLI_D3D_CTAB, &table);
    PUT(&shader, TSLI_D3D_END);
    return shader;
}

TEST(limits_are_met) {
    bytes file = nested_structs(32, 1);
    require(is_read_safely(&file));
    file = nested_structs(33, 1);
    assert_refused(&file, TSL_ERROR_LIMIT, "structs nest more than 32 deep");
    file = nested_structs(30, 2);
    assert_refused(&file, TSL_ERROR_LIMIT, "describes more than 16 times its size");

    tsl_blob blob;
    tsl_error error;
    tsl_bytecode_desc desc = {.bytes = file.at, .size = ((size_t)64 << 20) + 1};
    assert_status(tsl_bytecode_reflect(&desc, &blob, &error), TSL_ERROR_LIMIT);
    assert_contains(error.message, "larger than 64 MiB");
}

TEST(wrong_arguments_are_named) {
    tsl_bytecode_desc desc = {0};
    tsl_blob blob;
    tsl_error error;
    assert_status(tsl_bytecode_disassemble(&desc, &blob, NULL), TSL_ERROR_FORMAT);
    assert_status(tsl_bytecode_disassemble(NULL, &blob, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_bytecode_disassemble(&desc, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_bytecode_reflect(&desc, NULL, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_bytecode_measure(&desc, NULL, NULL, &error), TSL_ERROR_ARGUMENT);
    assert_string_equal(error.message, "visit is null");
    desc.reserved[4] = &desc;
    assert_status(tsl_bytecode_reflect(&desc, &blob, NULL), TSL_ERROR_ARGUMENT);
    assert_status(tsl_bytecode_reflect(&(tsl_bytecode_desc){.size = 4}, &blob, &error), TSL_ERROR_ARGUMENT);
    assert_string_equal(error.message, "desc.bytes is null");
}

static tsl_status list_and_reflect(test_heap *heap, void *user) {
    const bytes *file = user;
    tsl_bytecode_desc desc = {.bytes = file->at, .size = file->size, .allocator = &heap->allocator};
    tsl_blob listing = {0}, tfx = {0};
    tsl_status status = tsl_bytecode_disassemble(&desc, &listing, NULL);
    status = status == TSL_OK ? tsl_bytecode_reflect(&desc, &tfx, NULL) : status;
    require((status == TSL_OK) == (tfx.bytes != NULL));
    tsl_blob_free(&listing);
    tsl_blob_free(&tfx);
    return status;
}

static tsl_status measure(test_heap *heap, void *user) {
    const bytes *file = user;
    tsl_bytecode_desc desc = {.bytes = file->at, .size = file->size, .allocator = &heap->allocator};
    int visits = 0;
    tsl_status status = tsl_bytecode_measure(&desc, count_visit, &visits, NULL);
    assert_int_equal(visits, status == TSL_OK ? 4 : 0);
    return status;
}

TEST(any_allocation_may_fail) {
    bytes effect = sample_effect();
    test_sweep_allocations(list_and_reflect, &effect);
    test_sweep_allocations(measure, &effect);
}

TEST_MAIN(RUN(other_kinds_are_refused_by_name), RUN(a_file_cut_anywhere_is_refused_with_an_offset),
          RUN(a_wrong_word_of_a_shader_is_named), RUN(a_wrong_word_of_an_effect_is_named), RUN(any_word_may_be_wrong),
          RUN(limits_are_met), RUN(wrong_arguments_are_named), RUN(any_allocation_may_fail))
