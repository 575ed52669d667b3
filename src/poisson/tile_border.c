#include "poisson/tile_border.h"

#include "poisson/hairline.h"

static field_rect border_grown(field_rect rect, int64_t by) {
    return (field_rect){rect.x0 - by, rect.y0 - by, rect.x1 + by, rect.y1 + by};
}

/* The part of a rectangle that is within another; it may have no size, but is never inside out. */
static field_rect border_within(field_rect rect, field_rect outer) {
    int64_t x = TSLI_MIN(TSLI_MAX(rect.x0, outer.x0), outer.x1), y = TSLI_MIN(TSLI_MAX(rect.y0, outer.y0), outer.y1);
    return (field_rect){x, y, TSLI_MAX(TSLI_MIN(rect.x1, outer.x1), x), TSLI_MAX(TSLI_MIN(rect.y1, outer.y1), y)};
}

static bool border_has(field_rect rect, int64_t x, int64_t y) {
    return x >= rect.x0 && x < rect.x1 && y >= rect.y0 && y < rect.y1;
}

static size_t border_index(const poisson_tile *tile, int64_t x, int64_t y) {
    return (size_t)(((y - tile->top) << tile->shift) + (x - tile->left));
}

static void border_fill(poisson_tile *tile, field_rect rect, uint32_t flags) {
    size_t width = (size_t)(rect.x1 - rect.x0);
    for (int64_t y = rect.y0; y < rect.y1; y++) {
        uint32_t *row = tile->grid + border_index(tile, rect.x0, y);
        for (size_t x = 0; x < width; x++) {
            row[x] = flags;
        }
    }
}

/* Halves a rectangle until each part is inside, outside or one cell. */
static void border_mark_domain(poisson_tile *tile, field_rect rect) {
    int64_t width = rect.x1 - rect.x0;
    int64_t height = rect.y1 - rect.y0;
    poisson_cover cover = field_cover_cells(tile->field, rect);
    if (cover != COVER_PART || width * height == 1) {
        border_fill(tile, rect, cover == COVER_ALL ? 0 : (cover == COVER_PART ? CELL_ON_EDGE : CELL_OUTSIDE));
        return;
    }
    field_rect first = rect, second = rect;
    if (width >= height) {
        first.x1 = second.x0 = rect.x0 + width / 2;
    } else {
        first.y1 = second.y0 = rect.y0 + height / 2;
    }
    border_mark_domain(tile, first);
    border_mark_domain(tile, second);
}

/* Calls `paint` on the four strips of `outer` that lie around `inner`. */
static void border_frame(poisson_tile *tile, field_rect outer, field_rect inner, uint32_t value,
                         void (*paint)(poisson_tile *, field_rect, uint32_t)) {
    inner = border_within(inner, outer);
    paint(tile, (field_rect){outer.x0, outer.y0, outer.x1, inner.y0}, value);
    paint(tile, (field_rect){outer.x0, inner.y1, outer.x1, outer.y1}, value);
    paint(tile, (field_rect){outer.x0, inner.y0, inner.x0, inner.y1}, value);
    paint(tile, (field_rect){inner.x1, inner.y0, outer.x1, inner.y1}, value);
}

static void border_add_flags(poisson_tile *tile, field_rect rect, uint32_t flags) {
    size_t width = (size_t)(rect.x1 - rect.x0);
    for (int64_t y = rect.y0; y < rect.y1; y++) {
        uint32_t *row = tile->grid + border_index(tile, rect.x0, y);
        for (size_t x = 0; x < width; x++) {
            row[x] |= flags;
        }
    }
}

/* Makes each cell's doubt the whole cell, moved by `shift`. */
static void border_set_doubt(poisson_tile *tile, field_rect rect, uint32_t shift) {
    uint32_t width = (uint32_t)(rect.x1 - rect.x0);
    for (int64_t y = rect.y0; y < rect.y1; y++) {
        uint32_t *low = tile->doubt_low + border_index(tile, rect.x0, y);
        uint32_t *high = tile->doubt_high + border_index(tile, rect.x0, y);
        for (size_t x = 0; x < width; x++) {
            uint32_t column = ((uint32_t)rect.x0 + (uint32_t)x) & 7;
            low[x] = (column << FIELD_CELL_BITS | (uint32_t)y << (16 + FIELD_CELL_BITS)) ^ shift;
            high[x] = low[x] + SPOT_IN_CELL;
        }
    }
}

/* Doubt is only ever outside the core, so only cells that a window links with the outside need to look for it. */
static void border_mark_doubt(poisson_tile *tile, field_rect padded) {
    field_rect sure = border_grown(tile->core, -TILE_PADDING);
    sure.x0 = tile->core.x0 == tile->limits.x0 ? padded.x0 - TILE_PADDING : sure.x0;
    sure.y0 = tile->core.y0 == tile->limits.y0 ? padded.y0 - TILE_PADDING : sure.y0;
    sure.x1 = tile->core.x1 == tile->limits.x1 ? padded.x1 + TILE_PADDING : sure.x1;
    sure.y1 = tile->core.y1 == tile->limits.y1 ? padded.y1 + TILE_PADDING : sure.y1;
    border_frame(tile, padded, sure, CELL_NEAR_DOUBT, border_add_flags);
    border_frame(tile, padded, border_grown(sure, -TILE_PADDING), SPOT_FAR, border_set_doubt);
    border_frame(tile, border_within(padded, tile->limits), tile->played, 0, border_set_doubt);
}

void tsli_tile_mark_cells(poisson_tile *tile) {
    field_rect padded = border_grown(tile->played, TILE_PADDING);
    border_frame(tile, padded, tile->played, CELL_OUTSIDE, border_fill);
    border_mark_domain(tile, tile->played);
    if (tile->has_doubt) {
        border_mark_doubt(tile, padded);
    }
}

static uint32_t border_lesser_halves(uint32_t a, uint32_t b) {
    return TSLI_MIN(a & 0xFFFF, b & 0xFFFF) | TSLI_MIN(a & ~0xFFFFu, b & ~0xFFFFu);
}

void tsli_tile_add_doubt(poisson_tile *tile, uint32_t cell, uint32_t spot) {
    /* A whole quarter of the cell becomes doubtful, so that its boxes are split no further. Less would leave slivers to
     * be searched round after round, and more would spread doubt faster. */
    const uint32_t within = SPOT_PAIR(FIELD_CELL / 2 - 1);
    uint32_t low = spot & ~within;
    uint32_t high = spot | within;
    if (((tile->doubt_low[cell] ^ spot) & SPOT_FAR) == 0) {
        low = border_lesser_halves(low, tile->doubt_low[cell]);
        high = ~border_lesser_halves(~high, ~tile->doubt_high[cell]);
    }
    tile->doubt_low[cell] = low;
    tile->doubt_high[cell] = high;
    tile->is_core_in_doubt |= border_has(tile->core, tile_column(tile, cell), tile_row(tile, cell));
}

size_t tsli_tile_drop_outside(const poisson_tile *tile, spot_list boxes, size_t first, uint32_t side) {
    size_t kept = first;
    bool may_be_hairline = (side & HAIRLINE_SIDES) && tile->field->plan->desc.domain.kind == DOMAIN_POLYGON;
    for (size_t i = first; i < boxes.count; i++) {
        uint32_t window = boxes.cells[i], corner = boxes.spots[i];
        uint32_t cell = tile_cell_of(window, corner, tile_stride(tile));
        int64_t x = tile_lattice_x(tile, cell, corner), y = tile_lattice_y(tile, cell, corner);
        field_rect box = {x, y, x + side, y + side};
        poisson_cover cover = field_cover(tile->field, box);
        if (may_be_hairline && cover == COVER_PART && tsli_hairline_misses(tile->field, box)) {
            cover = COVER_NONE;
        }
        boxes.cells[kept] = cover == COVER_ALL ? window & ~CELL_ON_EDGE : window;
        boxes.spots[kept] = corner;
        kept += cover != COVER_NONE;
    }
    return kept;
}
