#include "poisson/crowd.h"

#include "core/vector_f64.h"

#define VEC_KERNEL "poisson/crowd_kernel.h"
#include "core/vector_each.h"

poisson_crowd tsli_crowd_make(void) {
    return (poisson_crowd){.cover = VEC_BEST(crowd_cover), .clears = VEC_BEST(crowd_clears)};
}

void tsli_crowd_empty(poisson_crowd *crowd) {
    crowd->blocks.count = 0;
    crowd->last_leaf = (overlay_square){0, 0};
}

bool tsli_crowd_add(poisson_crowd *crowd, const poisson_overlay *overlay, overlay_square leaf, crowd_span *span) {
    size_t first = crowd->blocks.count, count = (leaf.count + CROWD_BLOCK - 1) / CROWD_BLOCK;
    /* Neighbouring boxes mostly share a leaf. */
    if (leaf.first == crowd->last_leaf.first && leaf.count == crowd->last_leaf.count) {
        *span = (crowd_span){(uint32_t)(first - count), (uint32_t)count};
        return true;
    }
    if (first + count > UINT32_MAX || !TSLI_ARRAY_RESERVE(overlay->allocator, &crowd->blocks, first + count)) {
        return false;
    }
    crowd->blocks.count += count;
    crowd->last_leaf = leaf;
    *span = (crowd_span){(uint32_t)first, (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        crowd_block *block = &crowd->blocks.items[first + i];
        for (size_t lane = 0; lane < CROWD_BLOCK; lane++) {
            const poisson_disc *disc =
                &overlay->discs.items[overlay_entry(overlay, leaf, TSLI_MIN(i * CROWD_BLOCK + lane, leaf.count - 1))];
            block->x[lane] = disc->x;
            block->y[lane] = disc->y;
            block->radius[lane] = disc->radius;
        }
    }
    return true;
}
