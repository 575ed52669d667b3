/* Proving that a sliver of a polygon passes between the lattice's points. */
#ifndef TASSEL_POISSON_HAIRLINE_H
#define TASSEL_POISSON_HAIRLINE_H

#include "poisson/field.h"

/* The sides of the boxes that are tested, as a set of bits. Nearly all boxes on an ordinary edge are settled by the
 * darts before they are this small, and testing every size would cost more than it saves. */
#define HAIRLINE_SIDES (1024 | 128 | 16)

/* True only if no lattice point of the rectangle is in the field's polygon. False may just mean that it cannot tell. */
bool tsli_hairline_misses(const poisson_field *field, field_rect rect);

#endif
