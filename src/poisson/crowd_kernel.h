/* The questions of crowd.h, for each vector path. */

/* The squared distance along one axis from each disc to the far end of [low, high]. */
VEC_INLINE vd VEC(crowd_far)(vd centres, double low, double high) {
    vd distance = vd_max(vd_sub(centres, vd_set(low)), vd_sub(vd_set(high), centres));
    return vd_mul(distance, distance);
}

VEC_FUNCTION void VEC(crowd_cover)(const poisson_crowd *crowd, crowd_span span, const double xs[3], const double ys[3],
                                   double tolerance, double nearest[4]) {
    const vd uncovered = vd_set(CROWD_UNCOVERED);
    vd least[4] = {uncovered, uncovered, uncovered, uncovered};
    for (size_t i = 0; i < span.count; i++) {
        const crowd_block *block = &crowd->blocks.items[span.first + i];
        for (size_t lane = 0; lane < CROWD_BLOCK; lane += VD_LANES) {
            vd x = vd_load(block->x + lane), y = vd_load(block->y + lane);
            vd reach = vd_mul(vd_load(block->radius + lane), vd_set(tolerance));
            vd across[2] = {VEC(crowd_far)(x, xs[0], xs[1]), VEC(crowd_far)(x, xs[1], xs[2])};
            vd down[2] = {VEC(crowd_far)(y, ys[0], ys[1]), VEC(crowd_far)(y, ys[1], ys[2])};
            for (size_t quarter = 0; quarter < 4; quarter++) {
                vd distance = vd_add(across[quarter & 1], down[quarter >> 1]);
                distance = vd_select(vd_lt(distance, vd_mul(reach, reach)), distance, uncovered);
                least[quarter] = vd_min(least[quarter], distance);
            }
        }
    }
    for (size_t quarter = 0; quarter < 4; quarter++) {
        double lanes[VD_LANES];
        vd_store(lanes, least[quarter]);
        nearest[quarter] = lanes[0];
        for (size_t lane = 1; lane < VD_LANES; lane++) {
            nearest[quarter] = TSLI_MIN(nearest[quarter], lanes[lane]);
        }
    }
}

VEC_FUNCTION bool VEC(crowd_clears)(const poisson_crowd *crowd, crowd_span span, const poisson_disc *dart) {
    vd spare = vd_set(0);
    for (size_t i = 0; i < span.count; i++) {
        const crowd_block *block = &crowd->blocks.items[span.first + i];
        for (size_t lane = 0; lane < CROWD_BLOCK; lane += VD_LANES) {
            vd dx = vd_sub(vd_load(block->x + lane), vd_set(dart->x));
            vd dy = vd_sub(vd_load(block->y + lane), vd_set(dart->y));
            vd radius = vd_min(vd_load(block->radius + lane), vd_set(dart->radius));
            vd margin = vd_sub(vd_add(vd_mul(dx, dx), vd_mul(dy, dy)), vd_mul(radius, radius));
            spare = vd_min(spare, margin);
        }
    }
    return vdmask_all(vd_lt(vd_set(-DBL_MIN), spare));
}
