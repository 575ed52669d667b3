#include "state/snapshots.h"

#include "core/hash.h"

/* A second probe is a mispredicted branch, and slots are small beside a snapshot. */
#define SNAPSHOTS_SLOTS_EACH 16

/* Runs for every draw, so no multiply waits for another. `count` must be even. */
TSLI_INLINE uint64_t snapshots_fold(uint64_t hash, const tsl_state_value *values, size_t count) {
    for (size_t i = 0; i < count; i += 2) {
        hash = (hash << 23 | hash >> 41) + (values[i].u | (uint64_t)values[i + 1].u << 32) * TSLI_GOLDEN_64;
    }
    return hash;
}

TSLI_INLINE uint32_t snapshots_rotate(uint32_t bits, int count) {
    return bits << count | bits >> (32 - count);
}

/* Most values are small and seldom vary, so everything is first laid over 16 words, which vector instructions do well.
 * A collision costs only time. */
static uint64_t snapshots_hash(const state_level *level) {
    const tsl_state_value *values = level->render.values;
    tsl_state_value laid[16];
    for (size_t i = 0; i < 16; i++) {
        laid[i].u = snapshots_rotate(values[i].u, 26) + snapshots_rotate(values[16 + i].u, 20) +
                    snapshots_rotate(values[32 + i].u, 13) + values[48 + i].u;
    }
    for (uint32_t rest = state_used_units(&level->render); rest; rest &= rest - 1) {
        const state_unit *unit = &level->units[state_first_unit(rest)];
        for (size_t i = 0; i < 16; i++) {
            laid[i].u = snapshots_rotate(laid[i].u, 11) + unit->values[i].u;
        }
    }
    return tsli_mix64(snapshots_fold(0, laid, 16));
}

static bool snapshots_match(const queue_snapshots *snapshots, const queue_snapshot *snapshot,
                            const state_level *level) {
    bool same = state_render_equal(&snapshot->render, &level->render);
    size_t next = snapshot->first_unit;
    for (uint32_t rest = state_used_units(&level->render); rest && same; rest &= rest - 1) {
        same = state_unit_equal(&snapshots->units.items[next++], &level->units[state_first_unit(rest)]);
    }
    return same;
}

static void snapshots_enter(queue_snapshots *snapshots, size_t index) {
    size_t mask = snapshots->slot_count - 1, slot = (size_t)snapshots->all.items[index].hash & mask;
    while (snapshots->slots[slot] != 0) {
        slot = (slot + 1) & mask;
    }
    snapshots->slots[slot] = (uint32_t)index + 1;
}

bool tsli_snapshots_reserve(queue_snapshots *snapshots, const tsl_allocator *allocator, size_t more,
                            size_t more_units) {
    size_t needed = snapshots->all.count + more;
    if (!TSLI_ARRAY_RESERVE(allocator, &snapshots->all, needed) ||
        !TSLI_ARRAY_RESERVE(allocator, &snapshots->units, snapshots->units.count + more_units)) {
        return false;
    }
    if (SNAPSHOTS_SLOTS_EACH * needed <= snapshots->slot_count) {
        return true;
    }
    size_t slot_count = 64;
    while (slot_count < SNAPSHOTS_SLOTS_EACH * needed) {
        slot_count *= 2;
    }
    uint32_t *slots = tsli_allocate_zeroed(allocator, slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    tsli_release(allocator, snapshots->slots, snapshots->slot_count, sizeof *slots);
    snapshots->slots = slots;
    snapshots->slot_count = slot_count;
    for (size_t i = 0; i < snapshots->all.count; i++) {
        snapshots_enter(snapshots, i);
    }
    return true;
}

static TSLI_NOINLINE bool snapshots_append(queue_snapshots *snapshots, const tsl_allocator *allocator,
                                           const state_level *level, uint64_t hash) {
    size_t unit_count = 0;
    for (uint32_t rest = state_used_units(&level->render); rest; rest &= rest - 1) {
        unit_count++;
    }
    if (!tsli_snapshots_reserve(snapshots, allocator, 1, unit_count)) {
        return false;
    }
    snapshots->all.items[snapshots->all.count] =
        (queue_snapshot){.render = level->render, .hash = hash, .first_unit = snapshots->units.count};
    for (uint32_t rest = state_used_units(&level->render); rest; rest &= rest - 1) {
        snapshots->units.items[snapshots->units.count++] = level->units[state_first_unit(rest)];
    }
    snapshots_enter(snapshots, snapshots->all.count++);
    return true;
}

bool tsli_snapshots_add(queue_snapshots *snapshots, const tsl_allocator *allocator, const state_level *level,
                        uint32_t *index) {
    uint64_t hash = snapshots_hash(level);
    size_t mask = snapshots->slot_count - 1;
    for (size_t slot = (size_t)hash & mask; snapshots->slots && snapshots->slots[slot] != 0; slot = (slot + 1) & mask) {
        *index = snapshots->slots[slot] - 1;
        const queue_snapshot *snapshot = &snapshots->all.items[*index];
        if (snapshot->hash == hash && snapshots_match(snapshots, snapshot, level)) {
            return true;
        }
    }
    *index = (uint32_t)snapshots->all.count;
    return snapshots_append(snapshots, allocator, level, hash);
}

/* Tells any two snapshots apart, in effect, which the quick hash does not promise. */
static uint64_t snapshots_strong_hash(const queue_snapshots *snapshots, const queue_snapshot *snapshot) {
    uint64_t hash = tsli_hash_bytes(&snapshot->render, sizeof snapshot->render, 0);
    size_t next = snapshot->first_unit;
    for (uint32_t rest = state_used_units(&snapshot->render); rest; rest &= rest - 1) {
        hash = tsli_hash_bytes(&snapshots->units.items[next++], sizeof(state_unit), hash);
    }
    return hash;
}

/* The dearest thing to change comes first. Names are cut short: two that share their low bits cost only a few calls. */
static uint64_t snapshots_likeness(const queue_snapshots *snapshots, const queue_snapshot *snapshot) {
    const tsl_state_value *values = snapshot->render.values;
    uint64_t fixed_function = tsli_mix64(snapshots_fold(0, &values[TSL_STATE_BLEND], TSL_STATE_POINT_SIZE));
    uint32_t texture = 0;
    for (int slot = 0; state_used_units(&snapshot->render) && slot < STATE_SLOT(TSL_STATE_SAMPLER); slot++) {
        texture |= snapshots->units.items[snapshot->first_unit].values[slot].u;
    }
    uint64_t key = values[TSL_STATE_FRAMEBUFFER].u & 0x3FF;
    key = key << 14 | (values[TSL_STATE_PROGRAM].u & 0x3FFF);
    key = key << 12 | (fixed_function & 0xFFF);
    key = key << 16 | (texture & 0xFFFF);
    return key << 12 | (values[TSL_STATE_VERTEX_ARRAY].u & 0xFFF);
}

void tsli_snapshots_rank(queue_snapshots *snapshots, queue_sorter *sorter) {
    queue_snapshot *all = snapshots->all.items;
    uint32_t count = (uint32_t)snapshots->all.count;
    /* The first sort breaks the ties of the second. Otherwise they would go by which thread came to a state first. */
    for (uint32_t i = 0; i < count; i++) {
        sorter->entries[i] = (queue_entry){snapshots_strong_hash(snapshots, &all[i]), i};
    }
    tsli_queue_sort(sorter, count);
    for (uint32_t i = 0; i < count; i++) {
        sorter->entries[i].key = snapshots_likeness(snapshots, &all[sorter->entries[i].index]);
    }
    tsli_queue_sort(sorter, count);
    for (uint32_t i = 0; i < count; i++) {
        all[sorter->entries[i].index].rank = i;
    }
}

/* The table may have grown for a far larger frame, so only the slots in use are visited. Each lies in the unbroken run
 * that starts at its snapshot's home. */
void tsli_snapshots_clear(queue_snapshots *snapshots) {
    size_t mask = snapshots->slot_count - 1;
    for (size_t i = 0; i < snapshots->all.count; i++) {
        for (size_t slot = (size_t)snapshots->all.items[i].hash & mask; snapshots->slots[slot] != 0;
             slot = (slot + 1) & mask) {
            snapshots->slots[slot] = 0;
        }
    }
    snapshots->all.count = snapshots->units.count = 0;
}

void tsli_snapshots_release(queue_snapshots *snapshots, const tsl_allocator *allocator) {
    TSLI_ARRAY_RELEASE(allocator, &snapshots->all);
    TSLI_ARRAY_RELEASE(allocator, &snapshots->units);
    tsli_release(allocator, snapshots->slots, snapshots->slot_count, sizeof *snapshots->slots);
}
