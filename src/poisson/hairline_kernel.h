/* The scan of hairline.c, for each vector path. The last vector may test a few lines more, which does no harm. */

VEC_INLINE vd VEC(hairline_coordinate)(vd index, double origin, double unit, bool doubles) {
    vd coordinate = vd_add(vd_set(origin), vd_mul(index, vd_set(unit)));
    return doubles ? coordinate : vd_round_to_float(coordinate);
}

/* Whether polygon_side is above zero. */
VEC_INLINE vdmask VEC(hairline_is_left)(polygon_edge edge, vd x, vd y) {
    return vd_lt(vd_mul(vd_set(edge.y1 - edge.y0), vd_sub(x, vd_set(edge.x0))),
                 vd_mul(vd_set(edge.x1 - edge.x0), vd_sub(y, vd_set(edge.y0))));
}

/* The last two arguments are constants of each copy that is inlined. */
VEC_INLINE bool VEC(hairline_scan_lines)(const hairline_scan *given, bool is_steep, bool doubles) {
    static const double lane_numbers[VD_MAX_LANES] = {0, 1, 2, 3};
    const hairline_scan scan = *given;
    const vd rounder = vd_set(0x1.8p52);
    const uint32_t outside = scan.are_opposed ? (1u << VD_LANES) - 1 : 0;
    vd index = vd_mul_add(vd_load(lane_numbers), vd_set(scan.line_stride), vd_set(scan.first_line));
    for (int64_t line = 0; line < scan.line_count; line += VD_LANES) {
        vd along = VEC(hairline_coordinate)(index, scan.along_origin, scan.unit, doubles);
        vd estimate = vd_mul_add(vd_sub(along, vd_set(scan.start)), vd_set(scan.slope), vd_set(scan.offset));
        vd nearest = vd_mul(vd_sub(vd_add(estimate, rounder), rounder), vd_set(scan.stride));
        vd across = VEC(hairline_coordinate)(nearest, scan.across_origin, scan.unit, doubles);
        vd x = is_steep ? across : along, y = is_steep ? along : across;
        if ((vdmask_bits(VEC(hairline_is_left)(scan.a, x, y)) ^ vdmask_bits(VEC(hairline_is_left)(scan.b, x, y))) !=
            outside) {
            return false;
        }
        index = vd_add(index, vd_set(VD_LANES * scan.line_stride));
    }
    return true;
}

VEC_FUNCTION bool VEC(hairline_scan_misses)(const hairline_scan *scan) {
    if (scan->is_steep) {
        return scan->doubles ? VEC(hairline_scan_lines)(scan, true, true) : VEC(hairline_scan_lines)(scan, true, false);
    }
    return scan->doubles ? VEC(hairline_scan_lines)(scan, false, true) : VEC(hairline_scan_lines)(scan, false, false);
}
