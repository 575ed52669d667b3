/* Pending reports wait in rings, in the order of their last writes: a step in that of its outermost sequence, and an
 * outermost node in the pool's. A delivery stops after as many as were waiting when it began, so a callback that seeks
 * its own tween cannot keep an update from ending. */
#include "tween/report.h"

static tween_links *tween_report_links(const tsl_tweens *pool, uint32_t node) {
    return &tween_detail_of(pool, node)->reports;
}

static tween_ring *tween_steps_reports(const tsl_tweens *pool, uint32_t sequence) {
    return &tween_extra_of(pool, sequence)->sequence.reports;
}

static void tween_leave_ring(tsl_tweens *pool, tween_ring *ring, uint32_t node) {
    if (tween_has_report(pool, node)) {
        tween_links links = *tween_report_links(pool, node);
        tween_report_links(pool, links.previous)->next = links.next;
        tween_report_links(pool, links.next)->previous = links.previous;
        ring->first = ring->first == node ? links.next : ring->first;
        ring->count--;
        tween_extra_of(pool, node)->has_report = false;
    }
}

/* Puts a node last, even if it is there already. */
static void tween_join_ring(tsl_tweens *pool, tween_ring *ring, uint32_t node) {
    tween_leave_ring(pool, ring, node);
    if (ring->count++ == 0) {
        ring->first = tween_report_links(pool, node)->previous = node;
    }
    tween_links links = {tween_report_links(pool, ring->first)->previous, ring->first};
    *tween_report_links(pool, node) = links;
    tween_report_links(pool, links.previous)->next = tween_report_links(pool, links.next)->previous = node;
    tween_extra_of(pool, node)->has_report = true;
}

void tsli_tween_post_report(tsl_tweens *pool, uint32_t node) {
    uint32_t root = tween_root_of(pool, node);
    if (root != node) {
        tween_join_ring(pool, tween_steps_reports(pool, root), node);
    }
    tween_join_ring(pool, &pool->reports, root);
}

void tsli_tween_drop_report(tsl_tweens *pool, uint32_t node) {
    uint32_t root = tween_root_of(pool, node);
    if (root != node) {
        tween_leave_ring(pool, tween_steps_reports(pool, root), node);
    }
    if (root == node || tween_steps_reports(pool, root)->count == 0) {
        tween_leave_ring(pool, &pool->reports, root);
    }
}

static void tween_deliver(tsl_tweens *pool, uint32_t node, tsl_tween handle) {
    tween_detail detail = *tween_detail_of(pool, node); /* a copy, since the callback may make the pool grow */
    tsli_tween_drop_report(pool, node);
    pool->callback_depth++;
    detail.on_update(tween_extra_of(pool, node)->user, pool, handle, detail.value);
    pool->callback_depth--;
}

void tsli_tween_deliver_reports(tsl_tweens *pool, uint32_t root) {
    tsl_tween handle = tween_handle(pool, root);
    bool is_sequence = tween_is(pool, root, TWEEN_IS_SEQUENCE);
    uint32_t left = is_sequence ? tween_steps_reports(pool, root)->count : 1;
    while (left-- > 0 && tsli_tween_find(pool, handle, &root) == TSL_OK && tween_has_report(pool, root)) {
        tween_deliver(pool, is_sequence ? tween_steps_reports(pool, root)->first : root, handle);
    }
}

void tsli_tween_deliver_all_reports(tsl_tweens *pool) {
    for (uint32_t left = pool->reports.count; left > 0 && pool->reports.count > 0; left--) {
        tsli_tween_deliver_reports(pool, pool->reports.first);
    }
}
