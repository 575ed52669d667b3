/* Reading a polygon's file, and telling its outlines apart. docs/tool.md has the rules. */
#ifndef TASSEL_CLI_POISSON_OUTLINES_H
#define TASSEL_CLI_POISSON_OUTLINES_H

#include <tassel/core.h>

/* As tsl_domain_polygons takes them. free() both arrays. */
typedef struct poisson_outlines {
    double *vertices;
    size_t *sizes;
    size_t vertex_count, count;
} poisson_outlines;

bool poisson_outlines_read(const char *path, char decimal, poisson_outlines *outlines);

#endif
