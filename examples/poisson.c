#include <tassel/poisson.h>

#include <stdio.h>

int main(void) {
    tsl_poisson_desc meadow = {.domain = tsl_domain_circle(0, 0, 40), .radius = 1.5, .seed = 7};
    tsl_points flowers;
    tsl_error error;
    if (tsl_poisson_sample(&meadow, &flowers, &error) != TSL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    tsl_poisson_point first = tsl_points_at(&flowers, 0);
    printf("%zu flowers, the first at %.2f, %.2f\n", flowers.count, first.x, first.y);
    tsl_points_free(&flowers);
    return 0;
}
