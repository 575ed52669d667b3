#include "compiler/context.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>

#define CONTEXT_PIECE ((size_t)32 << 10)
#define CONTEXT_MAX_BYTES ((size_t)TSLI_MAX_COMPILER_MIB << 20)

static void *context_take(tsli_compiler *c, size_t size) {
    c->taken += size;
    if (c->taken > CONTEXT_MAX_BYTES) {
        tsli_fatal(c, TSL_ERROR_LIMIT, 0, "this takes more than %d MiB of memory", TSLI_MAX_COMPILER_MIB);
    }
    void *memory = tsli_arena_allocate(&c->arena, 1, size);
    if (!memory) {
        c->status = TSLI_OUT_OF_MEMORY(c->error);
        longjmp(c->escape, 1);
    }
    return memory;
}

/* Not cleared. Most requests are a few words, so they are cut from a piece without a call. */
static void *context_allocate(tsli_compiler *c, size_t count, size_t size) {
    bool huge = size != 0 && count > CONTEXT_MAX_BYTES / size;
    size_t bytes = huge ? CONTEXT_MAX_BYTES + 8 : (count * size + 7) & ~(size_t)7;
    if (bytes >= c->free_size) {
        if (bytes > CONTEXT_PIECE / 4) {
            return context_take(c, bytes);
        }
        c->free_bytes = context_take(c, CONTEXT_PIECE);
        c->free_size = CONTEXT_PIECE;
    }
    void *memory = c->free_bytes;
    c->free_bytes += bytes;
    c->free_size -= bytes;
    return memory;
}

void *tsli_new(tsli_compiler *c, size_t count, size_t size) {
    void *memory = context_allocate(c, count, size);
    return memset(memory, 0, count * size);
}

void *tsli_copy(tsli_compiler *c, const void *items, size_t count, size_t size) {
    void *memory = context_allocate(c, count, size);
    return count ? memcpy(memory, items, count * size) : memory;
}

void tsli_grow(tsli_compiler *c, void *items, uint32_t *capacity, size_t size) {
    uint32_t wanted = *capacity ? 2 * *capacity : 4;
    void *old, *grown = context_allocate(c, wanted, size);
    memcpy(&old, items, sizeof old);
    if (*capacity) {
        memcpy(grown, old, *capacity * size);
    }
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
}

/* Makes room for `size` more bytes and a zero, and returns where they go. */
static char *context_text_room(tsli_compiler *c, tsli_text *text, size_t size) {
    if (size >= text->capacity - text->count) {
        size_t wanted = TSLI_MAX(2 * (size_t)text->capacity, text->count + TSLI_MIN(size, CONTEXT_MAX_BYTES) + 64);
        char *grown = context_allocate(c, wanted, 1);
        if (text->count) {
            memcpy(grown, text->items, text->count);
        }
        text->items = grown;
        text->capacity = (uint32_t)wanted;
    }
    return text->items + text->count;
}

void tsli_put_bytes(tsli_compiler *c, tsli_text *text, const void *bytes, size_t size) {
    char *end = context_text_room(c, text, size);
    if (size) {
        memcpy(end, bytes, size);
    }
    end[size] = '\0';
    text->count += (uint32_t)size;
}

/* The arguments come twice: once to measure, and once more if there was no room. */
TSLI_PRINTF_LIST(3)
static void context_print(tsli_compiler *c, tsli_text *text, const char *format, va_list first, va_list second) {
    char *end = context_text_room(c, text, 0);
    size_t room = text->capacity - text->count;
    int length = vsnprintf(end, room, format, first);
    size_t size = length < 0 ? 0 : (size_t)length;
    if (size >= room) {
        vsnprintf(context_text_room(c, text, size), size + 1, format, second);
    }
    text->count += (uint32_t)size;
}

void tsli_print(tsli_compiler *c, tsli_text *text, const char *format, ...) {
    va_list first, second;
    va_start(first, format);
    va_copy(second, first);
    context_print(c, text, format, first, second);
    va_end(second);
    va_end(first);
}

const char *tsli_format(tsli_compiler *c, const char *format, ...) {
    tsli_text text = {0};
    va_list first, second;
    va_start(first, format);
    va_copy(second, first);
    context_print(c, &text, format, first, second);
    va_end(second);
    va_end(first);
    return text.items;
}

static void context_grow_names(tsli_compiler *c) {
    uint32_t capacity = c->name_capacity ? 4 * c->name_capacity : 1024;
    tsli_name **names = TSLI_NEW(c, tsli_name *, capacity);
    for (uint32_t i = 0; i < c->name_capacity; i++) {
        if (c->names[i]) {
            uint32_t slot = c->names[i]->hash & (capacity - 1);
            while (names[slot]) {
                slot = (slot + 1) & (capacity - 1);
            }
            names[slot] = c->names[i];
        }
    }
    c->names = names;
    c->name_capacity = capacity;
}

tsli_name *tsli_intern(tsli_compiler *c, const char *text, size_t length) {
    if (2 * c->name_count >= c->name_capacity) {
        context_grow_names(c);
    }
    uint32_t hash = (uint32_t)tsli_hash_bytes(text, length, 0), mask = c->name_capacity - 1, slot = hash & mask;
    for (tsli_name *name; (name = c->names[slot]) != NULL; slot = (slot + 1) & mask) {
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0) {
            return name;
        }
    }
    tsli_name *name = tsli_new(c, 1, sizeof *name + length + 1);
    *name = (tsli_name){.text = memcpy(name + 1, text, length), .length = (uint32_t)length, .hash = hash};
    c->name_count++;
    return c->names[slot] = name;
}

char *tsli_change_case(tsli_compiler *c, const char *text, bool to_capitals) {
    char *changed = tsli_copy(c, text, strlen(text) + 1, 1), first = to_capitals ? 'a' : 'A';
    for (char *letter = changed; *letter; letter++) {
        *letter = (char)(*letter >= first && *letter < first + 26 ? *letter ^ 0x20 : *letter);
    }
    return changed;
}

/* Apart from the context's owner, whose locals would be indeterminate after the jump. */
TSLI_NOINLINE static void context_run(tsli_compiler *c, tsli_compiler_work *work, const void *user, tsli_text *result) {
    if (setjmp(c->escape) == 0) {
        *result = work(c, user);
    }
}

tsl_status tsli_compiler_guard(const tsl_compiler_desc *desc, tsli_compiler_work *work, const void *user,
                               tsl_blob *output, tsl_error *error) {
    tsli_compiler c = {.desc = desc, .error = error};
    TSLI_TRY(tsli_allocator_init(&c.allocator, desc->allocator, error));
    c.arena.allocator = &c.allocator;
    tsli_text result = {0};
    context_run(&c, work, user, &result);
    if (c.status == TSL_OK && output) {
        char *bytes = tsli_allocate(&c.allocator, (size_t)result.count + 1, 1);
        if (bytes) {
            memcpy(bytes, result.count ? result.items : "", result.count);
            bytes[result.count] = '\0';
            *output = (tsl_blob){.bytes = bytes, .size = result.count, .allocator = c.allocator};
        } else {
            c.status = TSLI_OUT_OF_MEMORY(error);
        }
    }
    tsli_arena_release(&c.arena);
    return c.status;
}

void tsl_blob_free(tsl_blob *blob) {
    if (blob && blob->bytes) {
        tsli_release(&blob->allocator, blob->bytes, blob->size + 1, 1);
        *blob = (tsl_blob){0};
    }
}
