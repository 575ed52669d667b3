#include "commands/poisson/scene.h"

#include "commands/poisson/outlines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const domains[] = {"rect", "circle", "ring", "polygon", "mask", "world"};

static void set_bounds(poisson_scene *scene, double x0, double y0, double x1, double y1) {
    memcpy(scene->bounds, (double[]){fmin(x0, x1), fmin(y0, y1), fmax(x0, x1), fmax(y0, y1)}, sizeof scene->bounds);
}

static void check_choices(cli_args *args) {
    bool has_domain = cli_has(args, "density");
    for (size_t i = 0; i < CLI_COUNT(domains); i++) {
        has_domain |= cli_has(args, domains[i]);
        for (size_t other = i + 1; other < CLI_COUNT(domains); other++) {
            cli_exclude(args, domains[i], domains[other]);
        }
    }
    if (!has_domain) {
        cli_wrong(args, "give a domain: --rect, --circle, --ring, --polygon, --mask or --world");
    }
    if (!cli_has(args, "radius") && !cli_has(args, "count")) {
        cli_wrong(args, "give --radius or --count");
    }
    static const char *const not_with_count[] = {"radius", "world", "density", "existing", "effort"};
    for (size_t i = 0; i < CLI_COUNT(not_with_count); i++) {
        cli_exclude(args, "count", not_with_count[i]);
    }
    cli_require(args, "wrap", cli_has(args, "density") && !cli_has(args, "rect") ? "density" : "rect");
    for (size_t i = 1; i < CLI_COUNT(domains); i++) {
        cli_exclude(args, "wrap", domains[i]);
    }
    cli_require(args, "density", "max-radius");
    cli_require(args, "max-radius", "density");
    cli_exclude(args, "density", "world");
}

static void set_rect(cli_args *args, poisson_scene *scene, const double n[4]) {
    scene->desc.domain = (cli_has(args, "wrap") ? tsl_domain_wrapped : tsl_domain_rect)(n[0], n[1], n[2], n[3]);
    set_bounds(scene, n[0], n[1], n[2], n[3]);
}

static void read_shape(cli_args *args, poisson_scene *scene) {
    double n[4];
    if (cli_numbers(args, "rect", n, 4, 4)) {
        set_rect(args, scene, n);
    } else if (cli_numbers(args, "world", n, 4, 4)) {
        scene->desc.domain = tsl_domain_world(n[0], n[1], n[2], n[3]);
        scene->is_world = true;
        set_bounds(scene, n[0], n[1], n[2], n[3]);
    } else if (cli_numbers(args, "circle", n, 3, 3)) {
        scene->desc.domain = tsl_domain_circle(n[0], n[1], n[2]);
        set_bounds(scene, n[0] - n[2], n[1] - n[2], n[0] + n[2], n[1] + n[2]);
    } else if (cli_numbers(args, "ring", n, 4, 4)) {
        scene->desc.domain = tsl_domain_ring(n[0], n[1], n[2], n[3]);
        set_bounds(scene, n[0] - n[3], n[1] - n[3], n[0] + n[3], n[1] + n[3]);
    }
}

static bool read_polygon(const char *path, char decimal, poisson_scene *scene) {
    poisson_outlines outlines;
    if (!poisson_outlines_read(path, decimal, &outlines)) {
        return false;
    }
    const double *xy = scene->vertices = outlines.vertices;
    scene->outline_sizes = outlines.sizes;
    scene->outline_count = outlines.count;
    set_bounds(scene, xy[0], xy[1], xy[0], xy[1]);
    for (size_t i = 0; i < outlines.vertex_count; i++, xy += 2) {
        set_bounds(scene, fmin(scene->bounds[0], xy[0]), fmin(scene->bounds[1], xy[1]), fmax(scene->bounds[2], xy[0]),
                   fmax(scene->bounds[3], xy[1]));
    }
    scene->desc.domain = tsl_domain_polygons(scene->vertices, scene->outline_sizes, scene->outline_count);
    return true;
}

static bool read_existing(const char *path, char decimal, poisson_scene *scene) {
    const cli_table_desc desc = {{"x", "y"}, .decimal = decimal};
    cli_table table;
    bool is_read = cli_table_read(path, &desc, &table, NULL);
    scene->existing = (tsl_points){.xy64 = table.values, .count = table.rows};
    scene->desc.existing = &scene->existing;
    return is_read;
}

static tsl_grey_image grey_image(cli_image image) {
    return (tsl_grey_image){.pixels = image.pixels, .width = image.width, .height = image.height};
}

static bool read_images(cli_args *args, poisson_scene *scene) {
    bool has_domain = false;
    for (size_t i = 0; i < CLI_COUNT(domains); i++) {
        has_domain |= cli_has(args, domains[i]);
    }
    /* What is transparent is outside a mask, and bare paper in a photograph. */
    if ((cli_has(args, "mask") && !cli_image_read(cli_text(args, "mask", NULL), 0, &scene->mask)) ||
        (cli_has(args, "density") && !cli_image_read(cli_text(args, "density", NULL), 255, &scene->density))) {
        return false;
    }
    scene->is_y_down = scene->mask.pixels || scene->density.pixels;
    scene->desc.density = grey_image(scene->density);
    if (scene->mask.pixels) {
        scene->desc.domain = tsl_domain_mask(grey_image(scene->mask));
        set_bounds(scene, 0, 0, scene->mask.width, scene->mask.height);
    } else if (!has_domain) {
        set_rect(args, scene, (double[]){0, 0, scene->density.width, scene->density.height});
    }
    return true;
}

int poisson_scene_read(cli_args *args, poisson_scene *scene) {
    check_choices(args);
    *scene = (poisson_scene){.desc = {.radius = cli_number(args, "radius", 0),
                                      .max_radius = cli_number(args, "max-radius", 0),
                                      .count = cli_whole(args, "count", 1, UINT64_MAX, 0),
                                      .seed = cli_whole(args, "seed", 0, UINT64_MAX, 0),
                                      .effort = (uint32_t)cli_whole(args, "effort", 0, UINT32_MAX, 0),
                                      .doubles = cli_has(args, "doubles") || cli_has(args, "world")}};
    read_shape(args, scene);
    char decimal = cli_reader_decimal(args);
    if (!cli_args_ok(args)) {
        return CLI_WRONG_USAGE;
    }
    const char *polygon = cli_text(args, "polygon", NULL);
    const char *existing = cli_text(args, "existing", NULL);
    bool is_read = (!polygon || read_polygon(polygon, decimal, scene)) &&
                   (!existing || read_existing(existing, decimal, scene)) && read_images(args, scene);
    return is_read ? CLI_SUCCESS : CLI_FAILURE;
}

void poisson_scene_free(poisson_scene *scene) {
    free(scene->mask.pixels);
    free(scene->density.pixels);
    free(scene->vertices);
    free(scene->outline_sizes);
    free(scene->existing.xy64);
}
